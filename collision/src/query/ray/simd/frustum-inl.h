// The narrow frustum that holds 64 rays from one origin, and its test against a node's boxes.

#if defined(KOUTEN_FRUSTUM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_FRUSTUM_INL
#undef KOUTEN_FRUSTUM_INL
#else
#define KOUTEN_FRUSTUM_INL
#endif

#include <algorithm>

#include "collision/src/query/ray/packet_kernels.h"
#include "collision/src/query/ray/simd/node_step-inl.h"
#include "collision/src/query/ray/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// Where lanes run across rays, there may be more of them than a node has children.
inline constexpr hn::CappedTag<float, 16> kRayFloats;
inline constexpr std::size_t kRayLanes = hn::MaxLanes(kRayFloats);

using RayFloats = hn::Vec<decltype(kRayFloats)>;

HWY_INLINE RayFloats everyRay(float value) {
    return hn::Set(kRayFloats, value);
}

HWY_INLINE RayFloats loadRays(const PerRay<float>& values, std::size_t first) {
    return hn::LoadU(kRayFloats, &values[first]);
}

HWY_INLINE Triple<Doubles> loadVectors(const PacketVectors& vectors, std::size_t first) {
    return {hn::LoadU(ManyDoubles(), &vectors[0][first]),
            hn::LoadU(ManyDoubles(), &vectors[1][first]),
            hn::LoadU(ManyDoubles(), &vectors[2][first])};
}

/// The greatest of `count` values, a multiple of kRayLanes.
HWY_INLINE float greatestOfRays(const float* values, std::size_t count) {
    RayFloats most = hn::LoadU(kRayFloats, values);
    for (std::size_t first = kRayLanes; first < count; first += kRayLanes) {
        most = hn::Max(most, hn::LoadU(kRayFloats, values + first));
    }
    return hn::GetLane(hn::MaxOfLanes(kRayFloats, most));
}

HWY_INLINE float leastOfRays(const float* values, std::size_t count) {
    RayFloats fewest = hn::LoadU(kRayFloats, values);
    for (std::size_t first = kRayLanes; first < count; first += kRayLanes) {
        fewest = hn::Min(fewest, hn::LoadU(kRayFloats, values + first));
    }
    return hn::GetLane(hn::MinOfLanes(kRayFloats, fewest));
}

/// A packet in a model's own coordinates, and in the world.
struct LocalPacket {
    Vec3 origin;
    const PacketVectors& directions;
    const RayPacket& world;
};

/// Everything is seen from the origin, with the axes in the first ray's order. On each of the two
/// side axes a ray is at (middle slope + its offset) * depth, where depth = z * heading.
struct Frustum {
    /// The most that a ray's slope may differ from the middle one.
    static constexpr double kWidestSpread = 0.125;

    /// From farther away, the edge functions could overflow float.
    static constexpr double kFarthestOrigin = 0x1p12 * BvhFrame::kReach;

    Vec3 origin;

    /// The origin with the same allowance for rounding as a lone ray has; see FilterRay.
    FloatBox padded_origin;

    AxisOrder axes;
    std::uint32_t octant;
    float heading;
    std::array<float, 2> middle_slopes;
    std::array<PerRay<float>, 2> slope_offsets;

    /// The largest magnitude among the offsets, rounded up.
    std::array<float, 2> spreads;

    /// Returns false unless the origin is not too far away, and the directions are of moderate
    /// length and run forward within the widest spread.
    bool fit(const BvhFrame& frame, const Vec3& start, const PacketVectors& directions);

    /// Pushes each child whose box it may meet before the depth `far`, and returns the new size.
    std::size_t pushChildren(const Node& node, float far, TraversalStack& stack,
                             std::size_t size) const;

private:
    bool measureSlopes(const PacketVectors& directions);
};

HWY_INLINE bool Frustum::fit(const BvhFrame& frame, const Vec3& start,
                             const PacketVectors& directions) {
    const Vec3 first = directions.get(0);
    const Vec3 last = directions.get(kPacketSize - 1);
    origin = frame.toBvh(start);
    const Float4 padding = Node::kPadding * magnitudes(toFloats(origin));
    padded_origin = {toFloats(origin) - padding, toFloats(origin) + padding};

    axes = axisOrderOf(first);
    heading = first[axes[2]] < 0 ? -1 : 1;
    octant = (first.x < 0 ? 1 : 0) | (first.y < 0 ? 2 : 0) | (first.z < 0 ? 4 : 0);
    for (int side = 0; side < 2; ++side) {
        const auto slope = [&](const Vec3& direction) {
            return direction[axes[side]] / std::abs(direction[axes[2]]);
        };
        middle_slopes[side] = roundedToFloat((slope(first) + slope(last)) / 2);
    }
    return largestMagnitude(origin) <= kFarthestOrigin && measureSlopes(directions);
}

HWY_INLINE bool Frustum::measureSlopes(const PacketVectors& directions) {
    const ManyDoubles doubles;
    const hn::Rebind<float, ManyDoubles> narrow;
    const auto each = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };

    auto fits = hn::FirstN(doubles, hn::Lanes(doubles));
    for (std::size_t first = 0; first < kPacketSize; first += hn::Lanes(doubles)) {
        const auto along = [&](int index) HWY_ATTR {
            return hn::LoadU(doubles, &directions[axes[index]][first]);
        };
        const auto speed = along(2) * each(heading);
        const auto inverse = each(1) / speed;
        fits = hn::And(fits, hn::And(speed > each(0x1p-64), speed < each(0x1p63)));
        for (int side = 0; side < 2; ++side) {
            const auto offset = along(side) * inverse - each(middle_slopes[side]);
            fits = hn::And(fits, hn::Abs(offset) <= each(kWidestSpread));
            hn::StoreU(hn::DemoteTo(narrow, offset), narrow, &slope_offsets[side][first]);
        }
    }

    for (int side = 0; side < 2; ++side) {
        // Widened for the roundings of the offsets, and of sums with the middle slope.
        const float* offsets = slope_offsets[side].data();
        spreads[side] =
            std::max(greatestOfRays(offsets, kPacketSize), -leastOfRays(offsets, kPacketSize)) +
            4 * kFloatRoundoff;
    }
    return hn::AllTrue(doubles, fits);
}

HWY_INLINE std::size_t Frustum::pushChildren(const Node& node, float far, TraversalStack& stack,
                                             std::size_t size) const {
    LaneValues depths;
    std::uint32_t met = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        const auto low = [&](std::size_t axis) HWY_ATTR {
            return load(&node.planes[2 * axis][first]) - all(padded_origin.max[axis]);
        };
        const auto high = [&](std::size_t axis) HWY_ATTR {
            return load(&node.planes[2 * axis + 1][first]) - all(padded_origin.min[axis]);
        };

        const Floats one_end = low(axes[2]) * all(heading);
        const Floats other_end = high(axes[2]) * all(heading);
        const Floats begin = hn::Max(hn::Min(one_end, other_end), all(0));
        const Floats end = hn::Min(hn::Max(one_end, other_end), all(far));

        // Between those depths, the frustum must reach the box from either side.
        FloatMask meets = begin <= end;
        for (int side = 0; side < 2; ++side) {
            const Floats lowest = all(middle_slopes[side] - spreads[side]);
            const Floats highest = all(middle_slopes[side] + spreads[side]);
            meets = hn::And(meets, hn::Min(lowest * begin, lowest * end) <= high(axes[side]));
            meets = hn::And(meets, hn::Max(highest * begin, highest * end) >= low(axes[side]));
        }
        store(begin, &depths[first]);
        met |= bitsOf(meets) << first;
    }
    return pushChosen(&node.children[0].bits, depths.data(), met & node.occupied, octant, stack,
                      size);
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
