#pragma once

// A ray as the float tests see it, with the allowances that make them safe.
//
// Its direction is scaled to 1 on its main axis, the one along which it runs fastest. "Depth" is
// the ray's parameter on that scale, in the BVH's units.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "collision/src/bvh/bvh.h"
#include "collision/src/query/ray/local_ray.h"
#include "collision/src/query/ray/ray_check.h"

namespace kouten::detail {

/// The main axis comes last, and the other two before it in right-handed order.
using AxisOrder = std::array<std::uint8_t, 3>;

/// Indexed by 1 if y is a main axis, plus 2 if z is.
inline constexpr std::array<AxisOrder, 4> kAxisOrders{{{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};

inline AxisOrder axisOrderOf(const Vec3& direction) {
    const double speed = largestMagnitude(direction);
    return kAxisOrders[(std::abs(direction.y) == speed ? 1 : 0) +
                       (std::abs(direction.z) == speed ? 2 : 0)];
}

/// The depths that a query still cares about.
struct DepthRange {
    float near;
    float far;
};

/// How much depth a ray gains in one unit of the world's distance.
double depthPerDistance(const LocalRay& ray, const BvhFrame& frame);

/// The ray's range as depths, after its origin has been advanced by the depth `skipped`.
DepthRange depthRangeOf(const LocalRay& ray, const BvhFrame& frame, double skipped);

/// What follows from the signs of a ray's direction.
struct alignas(8) Orientation {
    /// Where in Node::planes the ray enters and leaves on each axis, in bytes.
    std::array<std::uint8_t, 3> near_rows;
    std::array<std::uint8_t, 3> far_rows;

    /// A bit for each axis along which the ray runs backward.
    std::uint8_t octant;
};

inline constexpr auto kOrientations = [] {
    std::array<Orientation, 8> orientations{};
    for (std::uint8_t octant = 0; octant < 8; ++octant) {
        orientations[octant].octant = octant;
        for (int axis = 0; axis < 3; ++axis) {
            const int near_row = 2 * axis + ((octant >> axis) & 1);
            orientations[octant].near_rows[axis] = near_row * sizeof(Node::planes[0]);
            orientations[octant].far_rows[axis] = (near_row ^ 1) * sizeof(Node::planes[0]);
        }
    }
    return orientations;
}();

struct FilterRay {
    /// A plane at p on an axis is met at the depth p * inverse + offset. The two offsets, for the
    /// planes where the ray enters and leaves, differ by the ray's padding.
    Float4 inverse;
    Float4 near_offset;
    Float4 far_offset;

    DepthRange range;

    Orientation orientation;

    // All that a box test reads is above, in one cache line. The rest is for the leaves.

    Float4 origin;

    /// The direction over its main component.
    Float4 slopes;

    /// How far the origin can be from the true one, on any axis.
    float position_error;

    AxisOrder axes;

    /// Throws Error if the ray is not valid. Returns the depth by which its origin has been
    /// advanced.
    [[gnu::always_inline]] double aim(const BvhFrame& frame, const LocalRay& ray);

    /// The same for a ray that is known to be valid. With a `thickness`, boxes count as met if the
    /// ray passes that near them on each axis.
    double aimWithCare(const BvhFrame& frame, const LocalRay& ray, Float4 thickness = Float4{});

private:
    /// Covers the bend that kMinSlope gives a ray over the width of a BVH, and underflow.
    static constexpr float kMinError = 0x1p-24F;

    /// Sets all but the range. `error` is how far `start` was off before it was rounded to float.
    [[gnu::always_inline]] void set(Float4 start, Float4 heading, float error, Float4 thickness);
};

inline double FilterRay::aim(const BvhFrame& frame, const LocalRay& ray) {
    constexpr float kNearby = 8 * BvhFrame::kReach;
    constexpr float kShortest = 0x1p-40F;
    constexpr float kLongest = 0x1p40F;

    // Most rays start near the BVH and have a direction of ordinary length. One test shows that,
    // and that both are valid.
    const Float4 start = toFloats(frame.toBvh(ray.local->origin));
    const Float4 heading = toFloats(ray.local->direction);
    const float length = sumOf(magnitudes(heading));
    if (!(sumOf(magnitudes(start)) < kNearby && length > kShortest && length < kLongest)) {
        checkRay(*ray.world);
        return aimWithCare(frame, ray);
    }

    set(start, heading, kMinError, Float4{});
    range = {0, kFloatInfinity};
    if (hasRange(*ray.world)) {
        checkRay(*ray.world);
        range = depthRangeOf(ray, frame, 0);
    }
    return 0;
}

inline void FilterRay::set(Float4 start, Float4 heading, float error, Float4 thickness) {
    // Stands in for smaller slopes, so that their inverses stay finite.
    constexpr float kMinSlope = 0x1p-60F;
    constexpr Int4 kAxisBits{1, 2, 4, 0};

    const Float4 speeds = magnitudes(heading);
    const Float4 speed = greatestOf(speeds);
    const Float4 steepness = speed / greater(speeds, speed * kMinSlope);
    const Int4 backward = heading < 0;
    inverse = backward ? -steepness : steepness;
    origin = start;

    // A box test computes (plane - origin) * inverse through fewer than 16 roundings, each worth
    // at most u * (|plane| + |origin|) in position; so does narrowing a depth range. The nodes are
    // padded for the first term, and the ray here for the second.
    const Float4 padding = Node::kPadding * magnitudes(origin) + error + thickness;
    near_offset = -(origin * inverse) - padding * steepness;
    far_offset = -(origin * inverse) + padding * steepness;
    position_error = error + kFloatRoundoff * greatestOf(magnitudes(origin))[0];

    // One sum gathers a bit for each backward axis and, above those, one for each main axis.
    const int flags = sumOf((backward & kAxisBits) | ((speeds == speed) & (kAxisBits << 3)));
    orientation = kOrientations[flags & 7];
    axes = kAxisOrders[flags >> 4];
    slopes = heading / heading[axes[2]];
}

}  // namespace kouten::detail
