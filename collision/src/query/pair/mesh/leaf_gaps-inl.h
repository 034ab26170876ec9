// The triangles of one leaf against those of another, by their quantised corners.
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

using Triangles = Triple<Points>;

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

/// A leaf in pair space, where a lattice point v is at origin + per_cell * v.
class PlacedLeaf {
public:
    PlacedLeaf(const PairSide& side, const Leaf& leaf) : leaf_(leaf) {
        const double cell = 1.0 / leaf.cells_per_unit;
        per_cell_ = side.to_pair * cell;
        origin_ = side.to_pair * originOf(leaf) + side.origin;
        corner_error_ = cell / 2 * (side.steps.x + side.steps.y + side.steps.z);
    }

    /// How far a true corner may be from its lattice point.
    double cornerError() const { return corner_error_; }

    std::uint32_t triangleIn(std::size_t lane) const { return leaf_.triangles[lane]; }

    HWY_INLINE Triangles trianglesFrom(std::size_t first) const {
        return {every(origin_) + per_cell_ * latticePoints(leaf_, 0, first),
                every(origin_) + per_cell_ * latticePoints(leaf_, 1, first),
                every(origin_) + per_cell_ * latticePoints(leaf_, 2, first)};
    }

    /// The triangle of one lane, in every lane.
    HWY_INLINE Triangles everyTriangle(std::size_t lane) const {
        Triangles triangle;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto& [x, y, z] = leaf_.corners;
            triangle[corner] = every(
                origin_ + per_cell_ * Vec3(x[corner][lane], y[corner][lane], z[corner][lane]));
        }
        return triangle;
    }

private:
    const Leaf& leaf_;
    Mat3 per_cell_;
    Vec3 origin_;
    double corner_error_;
};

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

/// A bit for each lane in which the triangles are no more than `reach` apart along the axis.
HWY_INLINE std::uint32_t nearAlong(const Points& axis, const Triangles& a, const Triangles& b,
                                   double reach) {
    const Triple<Doubles> on_a{dot(axis, a[0]), dot(axis, a[1]), dot(axis, a[2])};
    const Triple<Doubles> on_b{dot(axis, b[0]), dot(axis, b[1]), dot(axis, b[2])};
    const Doubles b_ahead =
        hn::Min(hn::Min(on_b[0], on_b[1]), on_b[2]) - hn::Max(hn::Max(on_a[0], on_a[1]), on_a[2]);
    const Doubles a_ahead =
        hn::Min(hn::Min(on_a[0], on_a[1]), on_a[2]) - hn::Max(hn::Max(on_b[0], on_b[1]), on_b[2]);
    const Doubles allowed = every(reach) * lengthFrom(dot(axis, axis));
    return bitsOf(kDoubles, hn::Not(hn::Max(b_ahead, a_ahead) > allowed));
}

HWY_INLINE Points normalsOf(const Triangles& triangles) {
    return cross(triangles[1] - triangles[0], triangles[2] - triangles[0]);
}

/// Those of the `lanes` that neither the line between the centroids nor a normal rules out.
HWY_INLINE std::uint32_t nearTriangles(const Triangles& a, const Triangles& b, double reach,
                                       std::uint32_t lanes) {
    lanes &= nearAlong((b[0] + b[1] + b[2]) - (a[0] + a[1] + a[2]), a, b, reach);
    if (lanes == 0) {
        return 0;
    }
    return lanes & nearAlong(normalsOf(a), a, b, reach) & nearAlong(normalsOf(b), a, b, reach);
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
