#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include <glm/matrix.hpp>

#include <kouten/collision/bounds.h>
#include <kouten/core/placement.h>

#include "core/src/geometry/vectors.h"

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

inline Aabb boxOfPoints(std::span<const Vec3> points) {
    Aabb box = emptyBox();
    for (const Vec3& point : points) {
        box = united(box, {point, point});
    }
    return box;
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

/// The centre of something this large, with 0 for each coordinate that is only rounding.
inline Vec3 tidyCenter(const Vec3& center, double size) {
    return center * glm::step(4 * kRoundoff * size, magnitudesOf(center)) + 0.0;
}

inline bool contains(const Aabb& box, const Vec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

/// Where a line enters and leaves a box, by its parameter, and across which axes.
struct SlabInterval {
    double entry = -kInfinity;
    double exit = kInfinity;
    int entry_axis = 0;
    int exit_axis = 0;
};

/// The slab test of a whole line against a box. Rounding is decided in the line's favour, so that
/// a graze is not lost, and `entry` may then be just past `exit`.
inline std::optional<SlabInterval> intersectSlabs(const Aabb& box, const Vec3& origin,
                                                  const Vec3& inverse_direction) {
    SlabInterval found;
    for (int axis = 0; axis < 3; ++axis) {
        const double to_min = box.min[axis] - origin[axis];
        const double to_max = box.max[axis] - origin[axis];
        const double inverse = inverse_direction[axis];
        if (std::isinf(inverse)) {
            if (to_min > 0 || to_max < 0) {
                return std::nullopt;
            }
            continue;
        }
        const auto [near, far] = std::minmax({to_min * inverse, to_max * inverse});
        if (near > found.entry) {
            found.entry = near;
            found.entry_axis = axis;
        }
        if (far < found.exit) {
            found.exit = far;
            found.exit_axis = axis;
        }
    }
    if (found.entry > found.exit + 8 * kRoundoff * std::abs(found.exit)) {
        return std::nullopt;
    }
    return found;
}

/// The largest magnitude on each axis.
inline Vec3 reachOf(const Aabb& box) {
    return glm::max(magnitudesOf(box.min), magnitudesOf(box.max));
}

/// How far a linear map can take the points of a box that reaches this far from the origin.
inline Vec3 mappedReach(const Mat3& linear, const Vec3& reach) {
    return Mat3(magnitudesOf(linear[0]), magnitudesOf(linear[1]), magnitudesOf(linear[2])) * reach;
}

/// The largest number that is met in placing a point of a box: the scale of its rounding errors.
inline double largestPlacedTerm(const Aabb& box, const Placement& placement) {
    return largestMagnitude(mappedReach(placement.linear(), reachOf(box)) +
                            magnitudesOf(placement.translation()));
}

/// Factors s such that |linear * v| >= |s * v| for every v. They are the lengths of the columns if
/// those are perpendicular to each other. A shear lowers them by the least singular value of the
/// unit columns, which is bounded both by Gershgorin's discs and by their determinant.
inline Vec3 leastStretch(const Mat3& linear) {
    const Vec3 lengths(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
    const Mat3 unit(linear[0] / lengths.x, linear[1] / lengths.y, linear[2] / lengths.z);
    const double overlap = std::abs(glm::dot(unit[0], unit[1])) +
                           std::abs(glm::dot(unit[1], unit[2])) +
                           std::abs(glm::dot(unit[2], unit[0]));
    return lengths *
           std::max(std::sqrt(std::max(1 - overlap, 0.0)), std::abs(glm::determinant(unit)) / 2);
}

/// The three axes, the longest first. Equals keep their order.
inline std::array<int, 3> axesByLength(const Vec3& lengths) {
    std::array order{0, 1, 2};
    for (const int left : {0, 1, 0}) {
        if (lengths[order[left]] < lengths[order[left + 1]]) {
            std::swap(order[left], order[left + 1]);
        }
    }
    return order;
}

}  // namespace kouten::detail
