// Measuring a hit that is known to exist: its distance, point, normal and barycentric coordinates.
//
// With n the triangle's normal, the ray meets it at t = n . (a - origin) / n . direction. Both
// products can cancel badly, so they are taken in double-double precision, a hit to a lane. The
// distance and the point are then the doubles nearest to their true values.

#if defined(KOUTEN_MEASURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_MEASURE_INL
#undef KOUTEN_MEASURE_INL
#else
#define KOUTEN_MEASURE_INL
#endif

#include <cmath>
#include <optional>
#include <span>

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"
#include "collision/src/query/ray/simd/double_double-inl.h"
#include "core/src/geometry/predicates.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// A bound on the relative error of a t that is trusted. Fewer than 64 roundings of u^2 each go
/// into either product, relative to its terms, and those may cancel by 2^22.
inline constexpr double kTrustedError = 0x1p-76;
inline constexpr double kMaxCancellation = 0x1p22;

template <typename V>
HWY_INLINE Triple<V> highs(const Triple<DoubleDouble<V>>& a) {
    return {a[0].high, a[1].high, a[2].high};
}

template <typename V>
HWY_INLINE V sumOfMagnitudes(const Triple<V>& a) {
    return hn::Abs(a[0]) + hn::Abs(a[1]) + hn::Abs(a[2]);
}

/// Whether a size is far enough from underflow and overflow for double-double products of it.
template <typename V>
HWY_INLINE auto isModerate(V size) {
    return hn::And(size > constant<V>(0x1p-300), size < constant<V>(0x1p300));
}

/// A ray's line against a triangle's plane.
template <typename V>
struct LineAndPlane {
    Triple<DoubleDouble<V>> first_edge;
    Triple<DoubleDouble<V>> second_edge;
    Triple<DoubleDouble<V>> to_corner;
    Triple<DoubleDouble<V>> normal;

    /// normal . direction, which is negative for a ray that meets the front.
    V approach;

    DoubleDouble<V> t;

    /// A bit for each lane whose t is within kTrustedError.
    std::uint32_t trusted;
};

/// The first stage: the edges and the corner's offset, exactly, and the normal.
template <typename V>
HWY_INLINE void spanPlane(const Triple<Triple<V>>& corners, const Triple<V>& origin,
                          LineAndPlane<V>& crossing) {
    for (int axis = 0; axis < 3; ++axis) {
        crossing.first_edge[axis] = exactDifference(corners[1][axis], corners[0][axis]);
        crossing.second_edge[axis] = exactDifference(corners[2][axis], corners[0][axis]);
        crossing.to_corner[axis] = exactDifference(corners[0][axis], origin[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        crossing.normal[axis] = minus(times(crossing.first_edge[next], crossing.second_edge[last]),
                                      times(crossing.first_edge[last], crossing.second_edge[next]));
    }
}

/// The second stage: t, and whether cancellation or extreme sizes have spoilt it.
template <typename V>
HWY_INLINE void crossPlane(const Triple<V>& direction, LineAndPlane<V>& crossing) {
    const DoubleDouble<V> height = renormalized(dot(crossing.normal, crossing.to_corner));
    const DoubleDouble<V> approach = renormalized(dot(crossing.normal, direction));
    crossing.approach = approach.high;
    crossing.t = over(height, approach);

    const V area =
        sumOfMagnitudes(highs(crossing.first_edge)) * sumOfMagnitudes(highs(crossing.second_edge));
    const V gap = sumOfMagnitudes(highs(crossing.to_corner));
    const V speed = sumOfMagnitudes(direction);
    const V least_share = area * constant<V>(1 / kMaxCancellation);
    const auto is_clear = hn::And(hn::Abs(height.high) > least_share * gap,
                                  hn::Abs(approach.high) > least_share * speed);
    const auto is_safe = hn::And(hn::And(isModerate(area), isModerate(gap)), isModerate(speed));
    crossing.trusted = bitsOf(hn::DFromV<V>(), hn::And(is_clear, is_safe));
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

/// The distance and the point that t stands for, on the world's ray.
template <typename V>
HWY_INLINE void travel(const DoubleDouble<V>& t, const Triple<V>& origin,
                       const Triple<V>& direction, HitLanes<V>& hit) {
    const DoubleDouble<V> distance = times(t, lengthOf(direction));
    hit.distance = rounded(distance, distance.high);

    for (int axis = 0; axis < 3; ++axis) {
        const DoubleDouble<V> step = times(t, direction[axis]);
        const DoubleDouble<V> sum = exactSum(origin[axis], step.high);
        hit.point[axis] = rounded<V>({sum.high, sum.low + step.low}, step.high);
    }
}

template <typename V>
HWY_INLINE V volume(const Triple<V>& a, const Triple<V>& b, const Triple<V>& c) {
    return (a[1] * b[2] - a[2] * b[1]) * c[0] + (a[2] * b[0] - a[0] * b[2]) * c[1] +
           (a[0] * b[1] - a[1] * b[0]) * c[2];
}

/// The unit normal, and the barycentric coordinates of the hit point. `direction` is the local one.
template <typename V>
HWY_INLINE void describeSurface(const LineAndPlane<V>& crossing, const Triple<V>& direction,
                                HitLanes<V>& hit) {
    Triple<V> normal;
    Triple<V> from_corner;
    for (int axis = 0; axis < 3; ++axis) {
        normal[axis] = crossing.normal[axis].high + crossing.normal[axis].low;
        const DoubleDouble<V> step = times(crossing.t, direction[axis]);
        const DoubleDouble<V>& to_corner = crossing.to_corner[axis];
        from_corner[axis] = (step.high - to_corner.high) + (step.low - to_corner.low);
    }

    const V zero = constant<V>(0);
    const V square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    const V length = hn::Sqrt(square);
    for (int axis = 0; axis < 3; ++axis) {
        hit.normal[axis] = normal[axis] / length + zero;  // Adding zero turns -0 into 0.
    }

    const auto weight = [&](V share) HWY_ATTR {
        return hn::Min(hn::Max(share / square, zero), constant<V>(1)) + zero;
    };
    hit.u = weight(volume(from_corner, highs(crossing.second_edge), normal));
    hit.v = weight(volume(highs(crossing.first_edge), from_corner, normal));
}

HWY_INLINE Triple<hn::Vec<OneDouble>> oneLane(const Vec3& v) {
    return {hn::Set(OneDouble(), v.x), hn::Set(OneDouble(), v.y), hn::Set(OneDouble(), v.z)};
}

HWY_INLINE Vec3 onlyLane(const Triple<hn::Vec<OneDouble>>& v) {
    return {hn::GetLane(v[0]), hn::GetLane(v[1]), hn::GetLane(v[2])};
}

/// For the hits that double-double precision cannot measure: rays that graze a plane or start on
/// it, slivers, and extreme sizes.
HWY_NOINLINE inline Hit measureExactly(const Triangle& triangle, const LocalRay& ray) {
    const int shift = -std::ilogb(largestMagnitude(ray.world->direction));
    const PlaneCrossing crossing = crossPlaneExactly(triangle, *ray.local, shift);

    HitLanes<hn::Vec<OneDouble>> lanes;
    travel({hn::Set(OneDouble(), crossing.t_high), hn::Set(OneDouble(), crossing.t_low)},
           oneLane(ray.world->origin), oneLane(withUnitExponent(ray.world->direction)), lanes);
    return {.distance = hn::GetLane(lanes.distance),
            .point = onlyLane(lanes.point),
            .normal = unitNormal(triangle),
            .u = crossing.u,
            .v = crossing.v,
            .front_face = crossing.front_face};
}

HWY_INLINE void crossOnePlane(const Triangle& triangle, const Ray& ray,
                              LineAndPlane<hn::Vec<OneDouble>>& crossing) {
    spanPlane({oneLane(triangle[0]), oneLane(triangle[1]), oneLane(triangle[2])},
              oneLane(ray.origin), crossing);
    crossPlane(oneLane(ray.direction), crossing);
}

HWY_INLINE Hit measureOne(const Triangle& triangle, const LocalRay& ray) {
    LineAndPlane<hn::Vec<OneDouble>> crossing;
    crossOnePlane(triangle, *ray.local, crossing);
    if (crossing.trusted == 0) {
        return measureExactly(triangle, ray);
    }

    HitLanes<hn::Vec<OneDouble>> lanes;
    travel(crossing.t, oneLane(ray.world->origin), oneLane(ray.world->direction), lanes);
    describeSurface(crossing, oneLane(ray.local->direction), lanes);
    return {.distance = hn::GetLane(lanes.distance),
            .point = onlyLane(lanes.point),
            .normal = onlyLane(lanes.normal),
            .u = hn::GetLane(lanes.u),
            .v = hn::GetLane(lanes.v),
            .front_face = hn::GetLane(crossing.approach) < 0};
}

inline std::optional<int> tryCompareCrossings(const Triangle& a, const Triangle& b,
                                              const Ray& ray) {
    LineAndPlane<hn::Vec<OneDouble>> first;
    LineAndPlane<hn::Vec<OneDouble>> second;
    crossOnePlane(a, ray, first);
    crossOnePlane(b, ray, second);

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
