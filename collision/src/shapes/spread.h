#pragma once

#include <cstddef>
#include <span>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The directions in which some points spread, the widest first.
struct Spread {
    /// Two points that are at least half as far apart as any. On a line, they are its ends.
    std::size_t first_end = 0;
    std::size_t second_end = 0;

    /// A right-handed frame: along the ends, toward the point farthest from their line, and out of
    /// that plane.
    Mat3 axes{1};

    /// How far the points get from the first end along each axis.
    Vec3 reach{0};
};

/// There must be a point.
Spread spreadOf(std::span<const Vec3> points);

/// A right-handed frame whose first axis is this unit vector.
Mat3 frameAlong(const Vec3& axis);

}  // namespace kouten::detail
