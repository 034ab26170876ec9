#pragma once

// How convex shapes stand, from all of their axes and all of their features, in long double.

#include <array>
#include <vector>

#include <kouten/collision/shape.h>

namespace kouten::test {

using LongVec = glm::vec<3, long double>;

/// The points within a radius of a polytope. Its lists hold at least its true edges and faces.
struct Skeleton {
    std::vector<LongVec> vertices;
    std::vector<std::array<std::size_t, 2>> edges;
    std::vector<std::array<std::size_t, 3>> faces;
    long double radius = 0;
};

/// In coordinates taken from `origin`.
Skeleton skeletonOf(const Shape& shape, const Vec3& origin);

/// The gap between the projections on a unit vector from A toward B; negative if they overlap.
double clearanceAlong(const Skeleton& a, const Skeleton& b, const Vec3& direction);

/// The gap, or minus the depth.
double signedDistance(const Skeleton& a, const Skeleton& b);

}  // namespace kouten::test
