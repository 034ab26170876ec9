#pragma once

// A file is cut into pieces that are read side by side. Each is counted first, so that when it is
// parsed it knows its line numbers, where its vertices go, and which indices are in range.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/models/mesh.h>

#include "models/src/readers/obj/statements.h"
#include "models/src/readers/warnings.h"

namespace kouten::readers::obj {

struct Counts {
    std::size_t lines = 0;
    std::size_t positions = 0;
    std::size_t texture_coordinates = 0;
    std::size_t normals = 0;
    std::size_t faces = 0;

    Counts& operator+=(const Counts& other);
};

/// A `g`, `o`, `usemtl`, `s` or `mtllib` statement, which holds beyond its own piece.
struct Setting {
    Keyword keyword = Keyword::Unknown;
    std::string value;
    std::size_t line = 0;
    std::size_t faces_before = 0;
};

struct Piece {
    std::string_view text;
    bool ends_file = false;

    /// What the piece holds, and what the file holds before it.
    Counts counts;
    Counts before;

    /// For each face, its number of corners.
    std::vector<std::uint32_t> face_sizes;

    /// The line of each face that has more than three corners.
    std::vector<std::size_t> polygon_lines;

    /// For each corner, its indices in the mesh. The last two lists, and `colors`, stop after the
    /// last entry that the file gives.
    std::vector<std::uint32_t> corner_positions;
    std::vector<std::uint32_t> corner_texture_coordinates;
    std::vector<std::uint32_t> corner_normals;

    /// For each position, its colour as written; negative where it has none.
    std::vector<Color> colors;

    std::vector<Setting> settings;
    Warnings warnings;
};

Counts countStatements(std::string_view text);

/// Fills the piece's lists, and its share of the mesh's positions, texture coordinates and normals,
/// which have their full sizes already. An unusable normal is left as zero.
void parsePiece(Piece& piece, Mesh& mesh, std::string_view file);

}  // namespace kouten::readers::obj
