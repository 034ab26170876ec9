#pragma once

// How a model's triangles hang together. Corners are the same if their positions are equal.

#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// Whether some edge is run along more often one way than the other.
bool hasBorder(std::span<const Triangle> triangles);

/// One corner of each shell: of each set of triangles with area that are joined by their corners.
std::vector<Vec3> cornerOfEachShell(std::span<const Triangle> triangles);

}  // namespace kouten::detail
