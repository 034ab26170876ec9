// One box of a BVH against the eight children of a node of the other.

#if defined(KOUTEN_BOX_GAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_BOX_GAPS_INL
#undef KOUTEN_BOX_GAPS_INL
#else
#define KOUTEN_BOX_GAPS_INL
#endif

#include "collision/src/query/pair/mesh/pair_frame.h"
#include "collision/src/query/pair/mesh/points-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE::pairs {

/// A box in the coordinates of its own frame.
struct CenteredBox {
    Vec3 center;
    Vec3 half;
};

HWY_INLINE CenteredBox boxOfChild(const ChildBoxes& node, std::size_t slot) {
    const auto [low, high] = node.boxOfChild(slot);
    return {(low + high) * 0.5, (high - low) * 0.5};
}

/// The low corners of some children if `end` is 0, and the high ones if it is 1.
HWY_INLINE Points cornersOfChildren(const ChildBoxes& node, std::size_t end, std::size_t first) {
    const hn::Rebind<float, ManyDoubles> floats;
    return {hn::PromoteTo(kDoubles, hn::LoadU(floats, &node.planes[end][first])),
            hn::PromoteTo(kDoubles, hn::LoadU(floats, &node.planes[2 + end][first])),
            hn::PromoteTo(kDoubles, hn::LoadU(floats, &node.planes[4 + end][first]))};
}

struct ChildGaps {
    /// A bit for each child that may be within reach, and perhaps for empty slots.
    std::uint32_t near = 0;

    /// Lower bounds on the world distances. They are more negative the deeper the boxes overlap.
    EightDoubles gaps;
};

/// Three bounds are tried. Each box is bounded by an AABB in the other's BVH, which gives two. The
/// third is the gap along the line between the centres, the tightest for distant boxes.
HWY_INLINE ChildGaps gapsToChildren(const BoxFrame& box_side, const CenteredBox& box,
                                    const BoxFrame& node_side, const ChildBoxes& node,
                                    double reach) {
    const Points center_at_node = every(box_side.to_other * box.center + box_side.origin_in_other);
    const Points half_at_node = every(box_side.abs_to_other * box.half);

    ChildGaps result;
    for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
        const Points low = cornersOfChildren(node, 0, first);
        const Points high = cornersOfChildren(node, 1, first);
        const Points half = (high - low) * every(0.5);

        // From the box's centre to each child's, in the coordinates of either BVH.
        const Points line_at_node = low + half - center_at_node;
        const Points line_at_box = node_side.to_other * line_at_node;

        const Points apart_at_node =
            positivePart(magnitudes(line_at_node) - half - half_at_node) * every(node_side.weights);
        const Points apart_at_box = positivePart(magnitudes(line_at_box) -
                                                 node_side.abs_to_other * half - every(box.half)) *
                                    every(box_side.weights);
        const Doubles aligned_square =
            hn::Max(dot(apart_at_node, apart_at_node), dot(apart_at_box, apart_at_box));

        const Points axis_at_node = node_side.metric * line_at_node;
        const Points axis_at_box = box_side.metric * line_at_box;
        const Doubles line_square = dot(axis_at_node, line_at_node);
        const Doubles covered =
            dot(magnitudes(axis_at_node), half) + dot(magnitudes(axis_at_box), every(box.half));
        const Doubles along_line = (line_square - covered) / lengthFrom(line_square);

        const auto is_far =
            hn::Or(aligned_square > every(reach * reach), along_line > every(reach));
        result.near |= bitsOf(kDoubles, hn::Not(is_far)) << first;
        hn::Store(along_line, kDoubles, &result.gaps[first]);
    }
    return result;
}

HWY_INLINE int longestAxisOf(const Vec3& half) {
    const int wider = half.y > half.x ? 1 : 0;
    return half.z > half[wider] ? 2 : wider;
}

HWY_INLINE bool isSlender(const CenteredBox& box) {
    constexpr double kLengthInWidths = 8;

    const double length = largestMagnitude(box.half);
    return length > kLengthInWidths * (box.half.x + box.half.y + box.half.z - length);
}

/// A bit for each child that may be within reach along the axis that is perpendicular to the long
/// sides of the box and of the child in `slot`. No other axis parts slender boxes that pass askew.
///
/// A vector v that spans a gap g along n has g <= n . v <= |n / weights| |weights v|, and the last
/// factor is at most its length in the world.
HWY_INLINE std::uint32_t nearAcrossEdges(const BoxFrame& box_side, const CenteredBox& box,
                                         const BoxFrame& node_side, const ChildBoxes& node,
                                         std::size_t slot, double reach) {
    const Vec3 across = glm::cross(box_side.to_other[longestAxisOf(box.half)],
                                   Mat3(1)[longestAxisOf(boxOfChild(node, slot).half)]);
    const Vec3 axis = across / std::max(largestMagnitude(across), kSmallestSquare);
    const double middle = glm::dot(axis, box_side.to_other * box.center + box_side.origin_in_other);
    const double allowed = glm::dot(magnitudesOf(axis * box_side.to_other), box.half) +
                           reach * glm::length(axis / node_side.weights);

    std::uint32_t near = 0;
    for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
        const Points low = cornersOfChildren(node, 0, first);
        const Points half = (cornersOfChildren(node, 1, first) - low) * every(0.5);
        const Doubles gap = hn::Abs(dot(every(axis), low + half) - every(middle)) -
                            dot(every(magnitudesOf(axis)), half);
        near |= bitsOf(kDoubles, hn::Not(gap > every(allowed))) << first;
    }
    return near;
}

}  // namespace kouten::detail::HWY_NAMESPACE::pairs

HWY_AFTER_NAMESPACE();

#endif
