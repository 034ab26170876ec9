// Measuring a hit that is known to exist: its distance, point, normal and weights.
//
// With n the triangle's normal, the ray meets it at t = n . (a - origin) / n . direction. Both
// products can cancel badly, so they are taken in twofold precision, a hit to a lane. The distance
// and the point are then the doubles nearest to their true values.

#if defined(KOUTEN_MEASURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_MEASURE_INL
#undef KOUTEN_MEASURE_INL
#else
#define KOUTEN_MEASURE_INL
#endif

#include <cmath>
#include <optional>
#include <span>

#include "collision/src/ray/crossing.h"
#include "collision/src/ray/kernels.h"
#include "collision/src/ray/simd/twofold-inl.h"
#include "core/src/predicates.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

using OneDouble = hn::CappedTag<double, 1>;
using ManyDoubles = hn::CappedTag<double, 4>;

/// A bound on the relative error of a t that is trusted. Fewer than 64 roundings of u^2 each go
/// into either product, relative to its terms, and those may cancel by 2^22.
inline constexpr double kTrustedError = 0x1p-76;
inline constexpr double kMostCancellation = 0x1p22;

template <typename V>
HWY_INLINE V sumOfMagnitudes(V x, V y, V z) {
    return hn::Abs(x) + hn::Abs(y) + hn::Abs(z);
}

template <typename V>
HWY_INLINE Triple<V> highs(const Triple<Twofold<V>>& a) {
    return {a[0].high, a[1].high, a[2].high};
}

template <typename V>
HWY_INLINE V sumOfMagnitudes(const Triple<V>& a) {
    return sumOfMagnitudes(a[0], a[1], a[2]);
}

/// Whether a size is far enough from underflow and overflow for twofold products of it.
template <typename V>
HWY_INLINE auto isModerate(V size) {
    return hn::And(size > constant<V>(0x1p-300), size < constant<V>(0x1p300));
}

/// A ray's line against a triangle's plane.
template <typename V>
struct LineAndPlane {
    Triple<Twofold<V>> first_edge;
    Triple<Twofold<V>> second_edge;
    Triple<Twofold<V>> to_corner;
    Triple<Twofold<V>> normal;
    V approach;
    Twofold<V> t;

    /// A bit for each lane whose t is within kTrustedError.
    std::uint32_t trusted;
};

template <typename V>
HWY_INLINE LineAndPlane<V> crossPlane(const Triple<Triple<V>>& corners, const Triple<V>& origin,
                                      const Triple<V>& direction) {
    LineAndPlane<V> crossing;
    crossing.first_edge = exactDifference(corners[1], corners[0]);
    crossing.second_edge = exactDifference(corners[2], corners[0]);
    crossing.to_corner = exactDifference(corners[0], origin);
    crossing.normal = cross(crossing.first_edge, crossing.second_edge);

    const Twofold<V> height = tidied(dot(crossing.normal, crossing.to_corner));
    const Twofold<V> approach = tidied(dot(crossing.normal, direction));
    crossing.approach = approach.high;
    crossing.t = over(height, approach);

    const V area =
        sumOfMagnitudes(highs(crossing.first_edge)) * sumOfMagnitudes(highs(crossing.second_edge));
    const V gap = sumOfMagnitudes(highs(crossing.to_corner));
    const V speed = sumOfMagnitudes(direction);
    const V least_share = area * constant<V>(1 / kMostCancellation);
    const auto is_clear = hn::And(hn::Abs(height.high) > least_share * gap,
                                  hn::Abs(approach.high) > least_share * speed);
    const auto is_safe = hn::And(hn::And(isModerate(area), isModerate(gap)), isModerate(speed));
    crossing.trusted = bitsOf(hn::DFromV<V>(), hn::And(is_clear, is_safe));
    return crossing;
}

/// The fields of a hit, a lane each.
template <typename V>
struct HitLanes {
    V distance;
    Triple<V> point;
    Triple<V> normal;
    V u;
    V v;
};

template <typename V>
HWY_INLINE void travel(const Twofold<V>& t, const Triple<V>& origin, const Triple<V>& direction,
                       HitLanes<V>& hit) {
    const Twofold<V> distance = times(t, lengthOf(direction));
    hit.distance = rounded(distance, distance.high);

    for (int axis = 0; axis < 3; ++axis) {
        const Twofold<V> step = times(t, direction[axis]);
        const Twofold<V> sum = exactSum(origin[axis], step.high);
        hit.point[axis] = rounded<V>({sum.high, sum.low + step.low}, hn::Abs(step.high));
    }
}

template <typename V>
HWY_INLINE V volume(const Triple<V>& a, const Triple<V>& b, const Triple<V>& c) {
    return (a[1] * b[2] - a[2] * b[1]) * c[0] + (a[2] * b[0] - a[0] * b[2]) * c[1] +
           (a[0] * b[1] - a[1] * b[0]) * c[2];
}

/// The unit normal, and the weights of the hit point. `direction` is the local one.
template <typename V>
HWY_INLINE void describeSurface(const LineAndPlane<V>& crossing, const Triple<V>& direction,
                                HitLanes<V>& hit) {
    Triple<V> normal;
    Triple<V> from_corner;
    for (int axis = 0; axis < 3; ++axis) {
        normal[axis] = crossing.normal[axis].high + crossing.normal[axis].low;
        const Twofold<V> step = times(crossing.t, direction[axis]);
        const Twofold<V>& to_corner = crossing.to_corner[axis];
        from_corner[axis] = (step.high - to_corner.high) + (step.low - to_corner.low);
    }

    const V zero = constant<V>(0);
    const V square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    const V length = hn::Sqrt(square);
    for (int axis = 0; axis < 3; ++axis) {
        hit.normal[axis] = normal[axis] / length + zero;  // Adding zero turns -0 into 0.
    }
    hit.u = volume(from_corner, highs(crossing.second_edge), normal) / square + zero;
    hit.v = volume(highs(crossing.first_edge), from_corner, normal) / square + zero;
}

/// Loads one vector from each lane's own place.
template <typename Tag, typename Source>
HWY_INLINE Triple<hn::Vec<Tag>> gather(Tag tag, const Source& vector_of_lane) {
    Triple<hn::Vec<Tag>> gathered;
#if HWY_CAP_GE256
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        // Overlapping pairs (x, y) and (y, z), transposed; a gather instruction is slower.
        const hn::Half<Tag> half;
        const auto pairs = [&](std::size_t lane, int axis) HWY_ATTR {
            return hn::Combine(tag, hn::LoadU(half, &vector_of_lane(lane + 2).x + axis),
                               hn::LoadU(half, &vector_of_lane(lane).x + axis));
        };
        return {hn::InterleaveLower(tag, pairs(0, 0), pairs(1, 0)),
                hn::InterleaveUpper(tag, pairs(0, 0), pairs(1, 0)),
                hn::InterleaveUpper(tag, pairs(0, 1), pairs(1, 1))};
    }
#endif
    for (int axis = 0; axis < 3; ++axis) {
        std::array<double, hn::MaxLanes(Tag())> values;
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            values[lane] = vector_of_lane(lane)[axis];
        }
        gathered[axis] = hn::LoadU(tag, values.data());
    }
    return gathered;
}

HWY_INLINE Triple<hn::Vec<OneDouble>> oneLane(const Vec3& v) {
    return {hn::Set(OneDouble(), v.x), hn::Set(OneDouble(), v.y), hn::Set(OneDouble(), v.z)};
}

/// For the hits that twofold precision cannot measure: rays that graze a plane or start on it,
/// slivers, and extreme sizes.
HWY_NOINLINE inline void measureExactly(const PendingHit& pending) {
    const Ray& world = *pending.ray.world;
    const int shift = -std::ilogb(largestMagnitude(world.direction));
    const PlaneCrossing crossing = crossPlaneExactly(*pending.triangle, *pending.ray.local, shift);

    HitLanes<hn::Vec<OneDouble>> lanes;
    travel({hn::Set(OneDouble(), crossing.t_high), hn::Set(OneDouble(), crossing.t_low)},
           oneLane(world.origin), oneLane(withUnitExponent(world.direction)), lanes);

    Hit& hit = *pending.hit;
    hit.distance = hn::GetLane(lanes.distance);
    for (int axis = 0; axis < 3; ++axis) {
        hit.point[axis] = hn::GetLane(lanes.point[axis]);
    }
    hit.normal = unitNormal(*pending.triangle);
    hit.u = crossing.u;
    hit.v = crossing.v;
    hit.front_face = crossing.front_face;
}

/// Measures as many hits as the tag has lanes.
template <typename Tag>
HWY_INLINE void measureLanes(Tag tag, const PendingHit* pending) {
    using V = hn::Vec<Tag>;
    constexpr std::size_t kHits = hn::MaxLanes(Tag());

    Triple<Triple<V>> corners;
    for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = gather(
            tag, [&](auto i) -> auto& { return (*pending[i].triangle)[corner]; });
    }
    const Triple<V> origin = gather(
        tag, [&](auto i) -> auto& { return pending[i].ray.local->origin; });
    const Triple<V> direction = gather(
        tag, [&](auto i) -> auto& { return pending[i].ray.local->direction; });
    const LineAndPlane<V> crossing = crossPlane(corners, origin, direction);

    HitLanes<V> lanes;
    describeSurface(crossing, direction, lanes);
    travel(crossing.t,
           gather(
               tag, [&](auto i) -> auto& { return pending[i].ray.world->origin; }),
           gather(
               tag, [&](auto i) -> auto& { return pending[i].ray.world->direction; }),
           lanes);

    const auto scatter = [&](V vector, const auto& field_of) HWY_ATTR {
        std::array<double, kHits> values;
        hn::StoreU(vector, tag, values.data());
        for (std::size_t lane = 0; lane < kHits; ++lane) {
            field_of(*pending[lane].hit) = values[lane];
        }
    };
    const auto weight = [&](V value) HWY_ATTR {
        return hn::Min(hn::Max(value, constant<V>(0)), constant<V>(1));
    };
    scatter(lanes.distance, [](Hit& hit) -> double& { return hit.distance; });
    scatter(weight(lanes.u), [](Hit& hit) -> double& { return hit.u; });
    scatter(weight(lanes.v), [](Hit& hit) -> double& { return hit.v; });
    for (int axis = 0; axis < 3; ++axis) {
        scatter(lanes.point[axis], [axis](Hit& hit) -> double& { return hit.point[axis]; });
        scatter(lanes.normal[axis], [axis](Hit& hit) -> double& { return hit.normal[axis]; });
    }

    const std::uint32_t fronts = bitsOf(tag, crossing.approach < hn::Zero(tag));
    for (std::size_t lane = 0; lane < kHits; ++lane) {
        pending[lane].hit->front_face = ((fronts >> lane) & 1) != 0;
        if (((crossing.trusted >> lane) & 1) == 0) [[unlikely]] {
            measureExactly(pending[lane]);
        }
    }
}

HWY_NOINLINE inline void measureOne(const PendingHit& pending) {
    measureLanes(OneDouble(), &pending);
}

inline void measureHits(std::span<const PendingHit> hits) {
    constexpr std::size_t kHits = hn::MaxLanes(ManyDoubles());
    for (; hits.size() >= kHits; hits = hits.subspan(kHits)) {
        measureLanes(ManyDoubles(), hits.data());
    }
    for (const PendingHit& pending : hits) {
        measureOne(pending);
    }
}

inline std::optional<int> tryCompareCrossings(const Triangle& a, const Triangle& b,
                                              const Ray& ray) {
    const auto cross_with = [&](const Triangle& triangle) HWY_ATTR {
        return crossPlane<hn::Vec<OneDouble>>(
            {oneLane(triangle[0]), oneLane(triangle[1]), oneLane(triangle[2])}, oneLane(ray.origin),
            oneLane(ray.direction));
    };
    const auto first = cross_with(a);
    const auto second = cross_with(b);

    const auto difference = minus(first.t, second.t);
    const double lead = hn::GetLane(difference.high + difference.low);
    const double error = 4 * kTrustedError * std::abs(hn::GetLane(first.t.high));
    if ((first.trusted & second.trusted) == 0 || std::abs(lead) <= error) {
        return std::nullopt;
    }
    return lead < 0 ? -1 : 1;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
