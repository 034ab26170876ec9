// The triangles of a leaf along one axis, by their quantised corners.
//
// A gap along any axis at all is a lower bound on a distance, so the axes need not be accurate.
// Only the corners must be allowed for, and each is within half a cell of where its leaf has it.

#if defined(KOUTEN_LEAF_GAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_LEAF_GAPS_INL
#undef KOUTEN_LEAF_GAPS_INL
#else
#define KOUTEN_LEAF_GAPS_INL
#endif

#include "collision/src/query/pair/mesh/pair_frame.h"
#include "collision/src/query/pair/mesh/points-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

inline constexpr hn::Rebind<std::int32_t, ManyDoubles> kIndices;

HWY_INLINE Vec3 originOf(const Leaf& leaf) {
    return {leaf.origin[0], leaf.origin[1], leaf.origin[2]};
}

HWY_INLINE Doubles widened(const std::uint16_t* values) {
    const hn::Rebind<std::uint16_t, ManyDoubles> narrow;
    return hn::PromoteTo(kDoubles, hn::PromoteTo(kIndices, hn::LoadU(narrow, values)));
}

HWY_INLINE Points latticePoints(const Leaf& leaf, std::size_t corner, std::size_t first) {
    const auto& [x, y, z] = leaf.corners;
    return {widened(&x[corner][first]), widened(&y[corner][first]), widened(&z[corner][first])};
}

/// For each triangle, a lower bound on the dot product of its points with an axis, both in the
/// BVH's coordinates. It is infinite in an empty lane.
HWY_INLINE EightDoubles lowestOfTriangles(const Leaf& leaf, const Vec3& axis) {
    const Vec3 per_cell = axis * (1.0 / leaf.cells_per_unit);
    const double base =
        glm::dot(axis, originOf(leaf)) - glm::dot(magnitudesOf(per_cell), Vec3(0.5));
    const auto along = [&](std::size_t corner, std::size_t first) HWY_ATTR {
        return dot(every(per_cell), latticePoints(leaf, corner, first));
    };

    EightDoubles lowest;
    for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
        const Doubles least = hn::Min(hn::Min(along(0, first), along(1, first)), along(2, first));
        const Doubles index = hn::PromoteTo(kDoubles, hn::LoadU(kIndices, &leaf.triangles[first]));
        hn::Store(hn::IfThenElse(index < every(0), every(kInfinity), least + every(base)), kDoubles,
                  &lowest[first]);
    }
    return lowest;
}

/// A bit for each value that is at most `limit`.
HWY_INLINE std::uint32_t lanesUpTo(const EightDoubles& values, double limit) {
    std::uint32_t lanes = 0;
    for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
        lanes |= bitsOf(kDoubles, hn::Load(kDoubles, &values[first]) <= every(limit)) << first;
    }
    return lanes;
}

HWY_INLINE double leastOf(const EightDoubles& values) {
    Doubles least = hn::Load(kDoubles, values.data());
    for (std::size_t first = kDoubleLanes; first < kWidth; first += kDoubleLanes) {
        least = hn::Min(least, hn::Load(kDoubles, &values[first]));
    }
    return hn::GetLane(hn::MinOfLanes(kDoubles, least));
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
