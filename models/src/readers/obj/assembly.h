#pragma once

// The steps that need every piece of the file to have been parsed.

#include <cstddef>
#include <span>

#include <kouten/models/mesh.h>

#include "models/src/readers/obj/piece.h"

namespace kouten::readers::obj {

/// A face of n corners always gives n - 2 triangles.
std::size_t triangleCount(const Piece& piece);

/// Cuts the piece's faces into the mesh's triangles from `first_triangle` on. The mesh's lists have
/// their full sizes already.
void addTriangles(Piece& piece, std::size_t first_triangle, Mesh& mesh);

/// Fills `colors`, if any vertex has one.
void addColors(std::span<const Piece> pieces, Mesh& mesh);

/// Fills `faces`, `parts` and `materials`, which get only their names. Returns the line at which
/// each material is first named.
std::vector<std::size_t> addFaces(std::span<const Piece> pieces, Mesh& mesh);

}  // namespace kouten::readers::obj
