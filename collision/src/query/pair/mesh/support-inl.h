// The support function of a subtree: how far its triangles really reach along an axis, which their
// box overstates.

#if defined(KOUTEN_SUPPORT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_SUPPORT_INL
#undef KOUTEN_SUPPORT_INL
#else
#define KOUTEN_SUPPORT_INL
#endif

#include <bit>

#include "collision/src/query/pair/mesh/box_gaps-inl.h"
#include "collision/src/query/pair/mesh/leaf_gaps-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

/// Finds the triangle that lies lowest along an axis of pair space. There must be one.
class SupportSearch {
public:
    SupportSearch(const PairSide& side, const Vec3& axis, Link link)
        : side_(side), in_bvh_(axis * side.to_pair), at_origin_(glm::dot(axis, side.origin)) {
        search(link);
    }

    /// No point under the link has a lower dot product with the axis.
    double lowest() const { return lowest_ + at_origin_; }

    std::uint32_t triangle() const { return leaf_->triangles[lane_]; }

    /// Roughly where that triangle is, in pair space.
    Vec3 point() const {
        const auto& [x, y, z] = leaf_->corners;
        const Vec3 cells(x[0][lane_], y[0][lane_], z[0][lane_]);
        return side_.to_pair * (originOf(*leaf_) + cells / double{leaf_->cells_per_unit}) +
               side_.origin;
    }

private:
    void search(Link link) {
        if (link.isLeaf()) {
            searchLeaf(side_.records.leaf(link));
            return;
        }

        const Node& node = side_.records.node(link);
        EightDoubles bounds = lowestOfChildren(node);
        double least = leastOf(bounds);
        while (least < lowest_) {
            const std::size_t slot = std::countr_zero(lanesUpTo(bounds, least));
            bounds[slot] = kInfinity;
            search(node.children[slot]);
            least = leastOf(bounds);
        }
    }

    HWY_INLINE EightDoubles lowestOfChildren(const Node& node) const {
        const Points axis = every(in_bvh_);
        EightDoubles bounds;
        for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
            const Points low = cornersOfChildren(node, 0, first);
            const Points high = cornersOfChildren(node, 1, first);
            const Points from_low = axis * low;
            const Points from_high = axis * high;
            const Doubles least = hn::Min(from_low.x, from_high.x) +
                                  hn::Min(from_low.y, from_high.y) +
                                  hn::Min(from_low.z, from_high.z);
            hn::Store(hn::IfThenElse(low.x > high.x, every(kInfinity), least), kDoubles,
                      &bounds[first]);
        }
        return bounds;
    }

    HWY_INLINE void searchLeaf(const Leaf& leaf) {
        const EightDoubles bounds = lowestOfTriangles(leaf, in_bvh_);
        if (const double least = leastOf(bounds); least < lowest_) {
            lowest_ = least;
            leaf_ = &leaf;
            lane_ = std::countr_zero(lanesUpTo(bounds, least));
        }
    }

    const PairSide& side_;
    Vec3 in_bvh_;
    double at_origin_;

    double lowest_ = kInfinity;
    const Leaf* leaf_ = nullptr;
    std::size_t lane_ = 0;
};

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
