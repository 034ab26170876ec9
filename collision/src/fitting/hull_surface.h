#pragma once

#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The surface of the points' convex hull, wound outward, as indices of the points. It leaves
/// out points within `tolerance` of a flat face or a straight edge, and no point is more
/// than twice that outside it. The points must be thicker than their rounding in every direction.
std::vector<TriangleIndices> hullSurface(std::span<const Vec3> points, double tolerance);

}  // namespace kouten::detail
