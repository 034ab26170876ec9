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

inline AxisOrder axisOrderOf(const Vec3& direction) {
    static constexpr std::array<AxisOrder, 4> kOrders{{{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
    const Vec3 size = glm::abs(direction);
    return kOrders[(size.y > size.x ? 1 : 0) + (size.z > std::max(size.x, size.y) ? 2 : 0)];
}

/// The depths that a search still cares about.
struct DepthRange {
    float near;
    float far;
};

/// The ray's range as depths. `speed` is the size of the local direction's main component, and
/// `skipped` the depth by which the origin has been advanced.
inline DepthRange depthRangeOf(const Ray& world, const TreeFrame& frame, double speed,
                               double skipped) {
    if (!hasRange(world)) {
        return {0, kFloatInfinity};
    }
    const double depth_per_distance = frame.scale / glm::length(world.direction / speed);
    const double near = std::max(world.min_distance * depth_per_distance - skipped, 0.0);
    return {static_cast<float>(near),
            static_cast<float>(world.max_distance * depth_per_distance - skipped)};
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

    /// How far this ray can be from the true one, in any direction.
    float position_error;

    AxisOrder axes;

    /// A bit for each axis along which the ray runs backward.
    std::uint8_t octant;

    /// How far the origin has been advanced, as a depth.
    double skipped;

    /// With a `thickness`, boxes count as met if the ray passes that near them on each axis.
    [[gnu::always_inline]] void aim(const Tree& tree, const LocalRay& ray,
                                    Float4 thickness = Float4{});
};

inline void FilterRay::aim(const Tree& tree, const LocalRay& ray, Float4 thickness) {
    // Stands in for smaller direction components, so that their inverses stay finite. Over the
    // width of a tree it bends the ray by less than kLeastError.
    constexpr float kLeastSlope = 0x1p-60F;
    constexpr float kLeastError = 0x1p-24F;

    // Limits that keep float from overflowing. A ray that starts this far to the side misses the
    // tree, and one whose error is that large may meet any of it, with or without them.
    constexpr float kFarthestStart = 32 * TreeFrame::kReach;
    constexpr float kLargestError = 128 * TreeFrame::kReach;

    axes = axisOrderOf(ray.local->direction);
    const double speed = largestMagnitude(ray.local->direction);
    const Vec3 heading = ray.local->direction / speed;
    const Vec3 start = tree.frame.toTree(ray.local->origin);

    // Float errors grow with the origin's distance, so a far one is first advanced, in double, to
    // where the tree's frame begins on the main axis.
    const int main = axes[2];
    const double gap = heading[main] * -start[main] - TreeFrame::kReach;
    skipped = std::max(gap - thickness[main], 0.0);
    range = depthRangeOf(*ray.world, tree.frame, speed, skipped);

    const Float4 limit = kFarthestStart + 4 * (thickness + thickness[main]);
    origin = lesser(greater(toFloats(start + skipped * heading), -limit), limit);
    direction = toFloats(heading);

    // Advancing costs a few double roundings of the old origin, and narrowing one float rounding.
    const auto advance_error = static_cast<float>(16 * kRoundoff * largestMagnitude(start));
    const float base_error = std::min(advance_error, kLargestError) + kLeastError;
    const Float4 size = magnitudes(origin);
    position_error = base_error + kFloatRoundoff * std::max(std::max(size[0], size[1]), size[2]);

    // A box test computes (plane - origin) * inverse through fewer than 16 roundings, each worth
    // at most u * (|plane| + |origin|) in position; so does narrowing a depth range. The nodes are
    // padded for the first term, and the ray here for the second.
    const Float4 padding = static_cast<float>(Node::kPadding) * size + base_error + thickness;

    const Int4 backward = direction < 0;
    const Float4 steepness = 1 / greater(magnitudes(direction), splat(kLeastSlope));
    inverse = backward ? -steepness : steepness;
    near_offset = -(origin * inverse) - padding * steepness;
    far_offset = -(origin * inverse) + padding * steepness;

    constexpr int kRow = kWidth;
    near_rows = Int4{0, 2 * kRow, 4 * kRow, 0} + (backward & kRow);
    octant = static_cast<std::uint8_t>((backward[0] & 1) | (backward[1] & 2) | (backward[2] & 4));
}

}  // namespace kouten::detail
