#pragma once

#include <kouten/collision/bounds.h>
#include <kouten/core/placement.h>

#include "core/src/vectors.h"

namespace kouten::detail {

/// The box that vanishes when united with any other.
inline Aabb emptyBox() {
    return {Vec3(kInfinity), Vec3(-kInfinity)};
}

inline Aabb united(const Aabb& a, const Aabb& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

inline Aabb boxOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
}

/// The corners in world space, with the same side as their front, in a mirror image too.
inline Triangle placedCorners(const Triangle& triangle, const Placement& placement) {
    const bool mirrors = placement.mirrors();
    return {placement.pointToWorld(triangle[0]), placement.pointToWorld(triangle[mirrors ? 2 : 1]),
            placement.pointToWorld(triangle[mirrors ? 1 : 2])};
}

inline Vec3 centerOf(const Aabb& box) {
    return (box.min + box.max) / 2.0;
}

inline bool contains(const Aabb& box, const Vec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

/// The largest magnitude on each axis.
inline Vec3 reachOf(const Aabb& box) {
    return glm::max(magnitudesOf(box.min), magnitudesOf(box.max));
}

/// How far a linear map can take the points of a box that reaches this far from the origin.
inline Vec3 mappedReach(const Mat3& linear, const Vec3& reach) {
    return Mat3(magnitudesOf(linear[0]), magnitudesOf(linear[1]), magnitudesOf(linear[2])) * reach;
}

}  // namespace kouten::detail
