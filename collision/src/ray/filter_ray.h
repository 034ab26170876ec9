#pragma once

// A ray as the float tests see it, with the allowances that make them safe.
//
// Its direction is scaled to 1 on its main axis, the one along which it runs fastest. "Depth" is
// the ray's parameter on that scale, in the tree's units.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "collision/src/ray/local_ray.h"
#include "collision/src/ray/ray_check.h"
#include "collision/src/tree/tree.h"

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

/// The depths that a search still cares about.
struct DepthRange {
    float near;
    float far;
};

/// The ray's range as depths, after its origin has been advanced by the depth `skipped`.
DepthRange depthRangeOf(const LocalRay& ray, const TreeFrame& frame, double skipped);

/// A ray narrowed to float, in a tree's frame.
struct NarrowRay {
    /// Covers the bend that FilterRay gives a ray, and underflow.
    static constexpr float kLeastError = 0x1p-24F;

    Float4 origin;
    Float4 direction;
    DepthRange range{0, kFloatInfinity};

    /// How far the origin was off before it was rounded to float.
    float error = kLeastError;

    /// How far the origin has been advanced, as a depth.
    double skipped = 0;
};

/// Narrows any valid ray. Float errors grow with the origin's distance, so a far one is first
/// advanced, in double, to where it comes within `thickness` of the tree's frame on its main axis.
NarrowRay narrowWithCare(const TreeFrame& frame, const LocalRay& ray, Float4 thickness = Float4{});

/// Narrows a ray, and throws Error if it is not valid. Most start near the tree and have a direction
/// of ordinary length, and one test shows both that and their validity.
[[gnu::always_inline]] inline NarrowRay narrow(const TreeFrame& frame, const LocalRay& ray) {
    constexpr float kNearby = 8 * TreeFrame::kReach;
    constexpr float kShortest = 0x1p-40F;
    constexpr float kLongest = 0x1p40F;

    NarrowRay narrowed{toFloats(frame.toTree(ray.local->origin)), toFloats(ray.local->direction)};
    const float distance = sumOf(magnitudes(narrowed.origin));
    const float length = sumOf(magnitudes(narrowed.direction));
    if (!(distance < kNearby && length > kShortest && length < kLongest)) {
        checkRay(*ray.world);
        return narrowWithCare(frame, ray);
    }
    if (hasRange(*ray.world)) {
        checkRay(*ray.world);
        narrowed.range = depthRangeOf(ray, frame, 0);
    }
    return narrowed;
}

struct FilterRay {
    /// A plane at p on an axis is met at the depth p * inverse + offset. The two offsets, for the
    /// planes where the ray enters and leaves, differ by the ray's padding.
    Float4 inverse;
    Float4 near_offset;
    Float4 far_offset;

    /// Where in Node::planes the ray enters on each axis, in bytes. It leaves by the row's twin.
    Int4 near_rows;

    /// The origin, and the direction with its main component 1 or -1.
    Float4 origin;
    Float4 direction;

    DepthRange range;

    /// How far the origin can be from the true one, on any axis.
    float position_error;

    AxisOrder axes;

    /// A bit for each axis along which the ray runs backward.
    std::uint8_t octant;

    /// With a `thickness`, boxes count as met if the ray passes that near them on each axis.
    [[gnu::always_inline]] void aim(const NarrowRay& ray, Float4 thickness = Float4{});
};

inline void FilterRay::aim(const NarrowRay& ray, Float4 thickness) {
    // Stands in for smaller slopes, so that their inverses stay finite.
    constexpr float kLeastSlope = 0x1p-60F;
    constexpr std::int32_t kRow = kWidth;
    constexpr Int4 kAxisBits{1, 2, 4, 0};

    const Float4 speeds = magnitudes(ray.direction);
    const Float4 speed = greatestOf(speeds);
    const Float4 steepness = speed / greater(speeds, speed * kLeastSlope);
    const Int4 backward = ray.direction < 0;
    inverse = backward ? -steepness : steepness;
    direction = ray.direction / speed;
    origin = ray.origin;
    range = ray.range;

    // A box test computes (plane - origin) * inverse through fewer than 16 roundings, each worth
    // at most u * (|plane| + |origin|) in position; so does narrowing a depth range. The nodes are
    // padded for the first term, and the ray here for the second.
    const Float4 padding =
        static_cast<float>(Node::kPadding) * magnitudes(origin) + ray.error + thickness;
    near_offset = -(origin * inverse) - padding * steepness;
    far_offset = -(origin * inverse) + padding * steepness;
    position_error = ray.error + kFloatRoundoff * greatestOf(magnitudes(origin))[0];

    const int flags = sumOf((backward & kAxisBits) | ((speeds == speed) & (kAxisBits << 3)));
    near_rows = Int4{0, 2 * kRow, 4 * kRow, 0} + (backward & kRow);
    octant = flags & 7;
    axes = kAxisOrders[flags >> 4];
}

}  // namespace kouten::detail
