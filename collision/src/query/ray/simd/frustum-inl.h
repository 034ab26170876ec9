// The narrow frustum that holds 64 rays from one origin, and its test against a node's boxes.

#if defined(KOUTEN_FRUSTUM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_FRUSTUM_INL
#undef KOUTEN_FRUSTUM_INL
#else
#define KOUTEN_FRUSTUM_INL
#endif

#include <algorithm>
#include <span>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/query/ray/simd/node_step-inl.h"
#include "collision/src/query/ray/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// The rays of a packet are taken in blocks of eight, so a node's lanes can stand for blocks too.
inline constexpr std::size_t kBlocks = kPacketSize / kWidth;
static_assert(kBlocks == kWidth);

/// One float for each ray of a packet.
struct alignas(32) RayValues : std::array<float, kPacketSize> {};

/// The greatest of `count` values, a multiple of kWidth.
HWY_INLINE float greatestAmong(const float* values, std::size_t count) {
    Floats most = load(values);
    for (std::size_t first = kLanes; first < count; first += kLanes) {
        most = hn::Max(most, load(values + first));
    }
    return hn::GetLane(hn::MaxOfLanes(kFloats, most));
}

HWY_INLINE float leastAmong(const float* values, std::size_t count) {
    Floats fewest = load(values);
    for (std::size_t first = kLanes; first < count; first += kLanes) {
        fewest = hn::Min(fewest, load(values + first));
    }
    return hn::GetLane(hn::MinOfLanes(kFloats, fewest));
}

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
    std::array<RayValues, 2> slope_offsets;

    /// The largest magnitude among the offsets, rounded up.
    std::array<float, 2> spreads;

    /// Returns false unless there are 64 rays that start at one point, which is valid and not too
    /// far away, and run forward within the widest spread.
    bool fit(const BvhFrame& frame, const LocalRays& rays);

    /// A bit for each child whose box it may meet before the depth `far`. `depths` gets where.
    std::uint32_t testBoxes(const Node& node, float far, LaneValues& depths) const;

private:
    bool measureSlopes(std::span<const Ray> rays);
};

HWY_INLINE bool Frustum::fit(const BvhFrame& frame, const LocalRays& rays) {
    const Ray& first = rays.local.front();
    const Ray& last = rays.local.back();
    const auto shares_origin = [&](const Ray& ray) { return ray.origin == first.origin; };
    if (rays.size() != kPacketSize || !isValidRay(first) ||
        !(rays.common_origin || std::all_of(rays.local.begin(), rays.local.end(), shares_origin))) {
        return false;
    }

    origin = frame.toBvh(first.origin);
    const Float4 padding = Node::kPadding * magnitudes(toFloats(origin));
    padded_origin = {toFloats(origin) - padding, toFloats(origin) + padding};

    axes = axisOrderOf(first.direction);
    heading = first.direction[axes[2]] < 0 ? -1 : 1;
    octant = (first.direction.x < 0 ? 1 : 0) | (first.direction.y < 0 ? 2 : 0) |
             (first.direction.z < 0 ? 4 : 0);
    for (int side = 0; side < 2; ++side) {
        const auto slope = [&](const Ray& ray) {
            return ray.direction[axes[side]] / std::abs(ray.direction[axes[2]]);
        };
        middle_slopes[side] = roundedToFloat((slope(first) + slope(last)) / 2);
    }
    return largestMagnitude(origin) <= kFarthestOrigin && measureSlopes(rays.local);
}

HWY_INLINE bool Frustum::measureSlopes(std::span<const Ray> rays) {
    const ManyDoubles doubles;
    const hn::Rebind<float, ManyDoubles> narrow;
    const auto each = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };

    auto fits = hn::FirstN(doubles, hn::Lanes(doubles));
    for (std::size_t first = 0; first < kPacketSize; first += hn::Lanes(doubles)) {
        const auto direction = gather([&](auto i) -> auto& { return rays[first + i].direction; });
        const auto speed = direction[axes[2]] * each(heading);
        const auto inverse = each(1) / speed;
        fits = hn::And(fits, hn::And(speed > each(0x1p-300), speed < each(0x1p300)));
        for (int side = 0; side < 2; ++side) {
            const auto offset = direction[axes[side]] * inverse - each(middle_slopes[side]);
            fits = hn::And(fits, hn::Abs(offset) <= each(kWidestSpread));
            hn::StoreU(hn::DemoteTo(narrow, offset), narrow, &slope_offsets[side][first]);
        }
    }

    for (int side = 0; side < 2; ++side) {
        // Widened for the roundings of the offsets, and of sums with the middle slope.
        const float* offsets = slope_offsets[side].data();
        spreads[side] =
            std::max(greatestAmong(offsets, kPacketSize), -leastAmong(offsets, kPacketSize)) +
            4 * kFloatRoundoff;
    }
    return hn::AllTrue(doubles, fits);
}

HWY_INLINE std::uint32_t Frustum::testBoxes(const Node& node, float far, LaneValues& depths) const {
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
    return met & node.occupied;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
