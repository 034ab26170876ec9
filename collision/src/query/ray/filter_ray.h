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
#include "core/src/platform/compiler.h"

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

    /// How far from the ray a box counts as met, in any direction.
    float radius;

    AxisOrder axes;

    /// Throws Error if the ray is not valid. Returns the depth by which its origin has been
    /// advanced.
    KOUTEN_ALWAYS_INLINE double aim(const BvhFrame& frame, const LocalRay& ray);

    /// The same for a ray that is known to be valid. With a `thickness`, boxes count as met if the
    /// ray passes that near them on each axis.
    double aimWithCare(const BvhFrame& frame, const LocalRay& ray, Float4 thickness = Float4{});

    /// The same ray, at the same depths, in the frame of some oriented boxes. It is good only for
    /// box tests.
    KOUTEN_ALWAYS_INLINE FilterRay rotatedInto(const OrientedBoxes& boxes) const;

private:
    /// Stands in for smaller slopes, so that their inverses stay finite.
    static constexpr float kMinSlope = 0x1p-60F;

    static constexpr Int4 kAxisBits{1, 2, 4, 0};

    /// Covers the bend that kMinSlope gives a ray over the width of a BVH, and underflow.
    static constexpr float kMinError = 0x1p-24F;

    /// Sets all but the range. `error` is how far `start` was off before it was rounded to float.
    KOUTEN_ALWAYS_INLINE void set(Float4 start, Float4 heading, float error, Float4 thickness);
};

inline double FilterRay::aim(const BvhFrame& frame, const LocalRay& ray) {
    constexpr float kNearby = 8 * BvhFrame::kReach;
    constexpr float kFarAway = 0x1p20 * BvhFrame::kReach;
    constexpr float kShortest = 0x1p-40F;
    constexpr float kLongest = 0x1p40F;

    // Most rays start near the BVH and have a direction of ordinary length. One test shows that,
    // and that both are valid.
    const Vec3 origin_in_bvh = frame.toBvh(ray.local->origin);
    Float4 start = toFloats(origin_in_bvh);
    const Float4 heading = toFloats(ray.local->direction);
    const float length = sumOf(magnitudes(heading));
    const float distance = sumOf(magnitudes(start));
    const bool is_ordinary = length > kShortest && length < kLongest;
    double skipped = 0;
    float error = kMinError;
    if (!(distance < kNearby && is_ordinary)) {
        checkRay(*ray.world);
        if (!(distance < kFarAway && is_ordinary)) {
            return aimWithCare(frame, ray);
        }

        // Float errors grow with the origin's distance, so it is advanced, in double, to the plane
        // across the ray that touches the BVH's frame. That costs a few roundings of the old one.
        const Vec3& direction = ray.local->direction;
        const Vec3 speeds = magnitudesOf(direction);
        const double lead = -glm::dot(origin_in_bvh, direction) -
                            BvhFrame::kReach * (speeds.x + speeds.y + speeds.z);
        const double t = std::max(lead, 0.0) / glm::dot(direction, direction);
        start = toFloats(origin_in_bvh + t * direction);
        skipped = t * largestMagnitude(direction);
        error += static_cast<float>(32 * kRoundoff) * distance;
    }

    set(start, heading, error, Float4{});
    range = {0, kFloatInfinity};
    if (hasRange(*ray.world)) {
        checkRay(*ray.world);
        range = depthRangeOf(ray, frame, skipped);
    }
    return skipped;
}

inline void FilterRay::set(Float4 start, Float4 heading, float error, Float4 thickness) {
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
    radius = sumOf(thickness);
    position_error = error + kFloatRoundoff * greatestOf(magnitudes(origin))[0];

    // One sum gathers a bit for each backward axis and, above those, one for each main axis.
    const int flags = sumOf((backward & kAxisBits) | ((speeds == speed) & (kAxisBits << 3)));
    orientation = kOrientations[flags & 7];
    axes = kAxisOrders[flags >> 4];
    slopes = heading / heading[axes[2]];
}

inline FilterRay FilterRay::rotatedInto(const OrientedBoxes& boxes) const {
    const auto rotated = [&](Float4 v) {
        const glm::mat3& m = boxes.axes;
        return Float4{m[0].x, m[1].x, m[2].x} * v[0] + Float4{m[0].y, m[1].y, m[2].y} * v[1] +
               Float4{m[0].z, m[1].z, m[2].z} * v[2];
    };
    const Float4 start = rotated(origin);
    const Float4 heading = rotated(slopes * inverse[axes[2]]);
    const Float4 steepness = 1 / greater(magnitudes(heading), splat(kMinSlope));
    const Int4 backward = heading < 0;

    // The slopes are at most 1, and have had 3 roundings; a dot product adds 3 more. With axes of
    // length 1, `heading` is then off by 6u * sqrt(3), which counts once for each unit of depth.
    // No point of the BVH is deeper than `reach`. `start` is off by 3u * sqrt(3) * reach, and the
    // box test by 16u * sqrt(3) * reach, as in set().
    const float reach = greatestOf(magnitudes(origin))[0] + radius + float{BvhFrame::kReach};
    const float padding = 48 * kFloatRoundoff * reach + 2 * position_error + radius;

    FilterRay ray;
    ray.inverse = backward ? -steepness : steepness;
    ray.near_offset = -(start * ray.inverse) - padding * steepness;
    ray.far_offset = -(start * ray.inverse) + padding * steepness;
    ray.range = range;
    ray.orientation = kOrientations[sumOf(backward & kAxisBits)];
    return ray;
}

}  // namespace kouten::detail
