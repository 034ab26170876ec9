#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The convex hull of the grid points (see grid_plane.h) that `first` and `later` name, wound
/// outward. All of `first` are taken before any of `later`. A point is left out if, when it is
/// taken, it is within `tolerance` of the hull so far. The result is exactly convex, and is empty
/// if the points of `first` lie in one plane.
std::vector<TriangleIndices> quickhull(std::span<const Vec3> points,
                                       std::span<const std::uint32_t> first,
                                       std::span<const std::uint32_t> later, double tolerance);

}  // namespace kouten::detail
