#pragma once

#include <span>

#include "renderer/src/packed_mesh.h"

namespace kouten::detail {

inline constexpr unsigned kMostCellsAcross = 256;

/// A likeness of a mesh with fewer triangles. Its cube is cut into cells, the vertices in each are
/// moved to their mean, and the triangles that collapse are left out. A vertex keeps its normal,
/// colour and texture coordinate, so seams and sharp edges stay.
PackedMesh coarsen(const PackedMesh& mesh, std::span<const PackedVertex> vertices,
                   unsigned cells_across);

}  // namespace kouten::detail
