// The simultaneous traversal of two BVHs. It is compiled once for each instruction set, and all do
// the same arithmetic.
//
// The traversal is in double, so that it still prunes when one model is tiny beside the other, or
// far from it.

#include "collision/src/query/pair/mesh/pair_traversal.h"

#include <bit>

#include "collision/src/query/pair/mesh/pair_queue.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/pair/mesh/pair_traversal.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/pair/mesh/box_gaps-inl.h"
#include "collision/src/query/pair/mesh/leaf_gaps-inl.h"
#include "collision/src/query/pair/mesh/support-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {
namespace pairs {

/// Bounds from the triangles themselves pay once the maximum distance is this share of two
/// subtrees' sizes. Nearer than that, the line between their centres is too poor an axis.
constexpr double kDistantShare = 0.25;

/// The unit vector along a line, or any for a line too short to have a direction.
HWY_INLINE Vec3 axisAlong(const Vec3& line) {
    const double square = lengthSquared(line);
    return square > kSmallestSquare ? line * (1 / std::sqrt(square)) : Vec3(1, 0, 0);
}

class PairTraversal {
public:
    PairTraversal(const PlacedMesh& a, const PlacedMesh& b, PairGoal goal,
                  const double& max_distance, const TrianglePairVisitor& visit)
        : sides_{PairSide(a, b, a), PairSide(b, a, a)},
          slack_(a.roundTripError() + b.roundTripError()),
          seeks_nearest_(goal == PairGoal::Nearest),
          max_distance_(max_distance),
          visit_(visit) {}

    void run() {
        const std::array roots{ChildRef{&sides_[0].above_root, 0},
                               ChildRef{&sides_[1].above_root, 0}};
        queue_.stack({roots, -kInfinity, false});
        while (!queue_.isEmpty() && max_distance_ != kStopTraversal) {
            const ChildPair pair = queue_.take();
            if (!(pair.gap > reach())) {
                open(pair);
            }
        }
    }

private:
    using Boxes = std::array<CenteredBox, 2>;

    double reach() const { return max_distance_ + slack_; }

    void open(const ChildPair& pair) {
        const auto& [a, b] = pair.refs;
        const Boxes boxes{boxOfChild(*a.parent, a.slot), boxOfChild(*b.parent, b.slot)};
        if (a.link().isLeaf() && b.link().isLeaf()) {
            testLeaves(sides_[0].records.leaf(a.link()), sides_[1].records.leaf(b.link()),
                       axisBetween(boxes));
            return;
        }

        const double size_a = 2 * glm::dot(boxes[0].half, sides_[0].steps);
        const double size_b = 2 * glm::dot(boxes[1].half, sides_[1].steps);
        if (seeks_nearest_ && !pair.is_tight && max_distance_ > kDistantShare * (size_a + size_b)) {
            const double gap = tightGap(a.link(), b.link(), axisBetween(boxes));
            if (gap > reach()) {
                return;
            }
            if (queue_.wouldWait(gap)) {
                queue_.queue({pair.refs, gap, true});
                return;
            }
        }
        split(pair, boxes, a.link().isLeaf() || (b.link().isNode() && size_b > size_a) ? 1 : 0);
    }

    void split(const ChildPair& pair, const Boxes& boxes, std::size_t side) {
        const Node& node = sides_[side].records.node(pair.refs[side].link());
        const ChildGaps children =
            gapsToChildren(sides_[1 - side], boxes[1 - side], sides_[side], node, reach());

        // Near the leaves, a queue costs more than its better order saves.
        if (seeks_nearest_ && pair.refs[1 - side].link().isNode() && queue_.canQueue()) {
            queue_.queueChildren(pair, side, node, children.near, children.gaps);
        } else {
            queue_.stackChildren(pair, side, node, children.near, children.gaps);
        }
    }

    /// From the centre of A's box toward that of B's.
    Vec3 axisBetween(const Boxes& boxes) const {
        return axisAlong(sides_[1].to_pair * boxes[1].center + sides_[1].origin -
                         sides_[0].to_pair * boxes[0].center);
    }

    /// The gap along an axis between two subtrees' triangles. That takes a search of each, where
    /// opening them would try the product. The two that come nearest may lower `max_distance`.
    double tightGap(Link link_a, Link link_b, const Vec3& axis) {
        const SupportSearch a(sides_[0], -axis, link_a);
        const SupportSearch b(sides_[1], axis, link_b);
        if (glm::distance(a.point(), b.point()) < max_distance_) {
            visit_(a.triangle(), b.triangle());
        }
        return a.lowest() + b.lowest();
    }

    /// The line between the leaves' centres rules out most pairs of triangles for the price of two
    /// projections. The rest are tried on axes of their own.
    void testLeaves(const Leaf& leaf_a, const Leaf& leaf_b, const Vec3& axis) {
        // Triangle i of A and j of B are out of reach if behind[i] + ahead[j] is above the limit.
        const EightDoubles behind = lowestOfTriangles(leaf_a, -axis * sides_[0].to_pair);
        const EightDoubles ahead = lowestOfTriangles(leaf_b, axis * sides_[1].to_pair);
        const double limit = finite(reach()) - glm::dot(axis, sides_[1].origin);
        std::uint32_t lanes = lanesUpTo(behind, finite(limit - leastOf(ahead)));
        if (lanes == 0) {
            return;
        }

        const PlacedLeaf a(sides_[0], leaf_a);
        const PlacedLeaf b(sides_[1], leaf_b);
        const double corner_error = a.cornerError() + b.cornerError();
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = std::countr_zero(lanes);
            testTriangle(a, lane, b, lanesUpTo(ahead, finite(limit - behind[lane])), corner_error);
        }
    }

    /// Keeps an infinite maximum distance from taking in the empty lanes.
    static double finite(double limit) {
        return std::min(limit, std::numeric_limits<double>::max());
    }

    void testTriangle(const PlacedLeaf& a, std::size_t lane, const PlacedLeaf& b,
                      std::uint32_t candidates, double corner_error) {
        constexpr std::uint32_t kOneRound = (1U << kDoubleLanes) - 1;

        const Triangles triangle = a.everyTriangle(lane);
        std::uint32_t near = 0;
        for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
            if (const std::uint32_t lanes = (candidates >> first) & kOneRound; lanes != 0) {
                near |=
                    nearTriangles(triangle, b.trianglesFrom(first), reach() + corner_error, lanes)
                    << first;
            }
        }
        for (; near != 0 && max_distance_ != kStopTraversal; near &= near - 1) {
            visit_(a.triangleIn(lane), b.triangleIn(std::countr_zero(near)));
        }
    }

    std::array<PairSide, 2> sides_;
    double slack_;
    bool seeks_nearest_;
    const double& max_distance_;
    const TrianglePairVisitor& visit_;
    PairQueue queue_;
};

}  // namespace pairs

void traverseBvhPair(const PlacedMesh& a, const PlacedMesh& b, PairGoal goal,
                     const double& max_distance, const TrianglePairVisitor& visit) {
    pairs::PairTraversal(a, b, goal, max_distance, visit).run();
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(traverseBvhPair);

void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, PairGoal goal,
                    const double& max_distance, const TrianglePairVisitor& visit) {
    if (!a.model().bvh.isEmpty() && !b.model().bvh.isEmpty()) {
        HWY_DYNAMIC_DISPATCH(traverseBvhPair)(a, b, goal, max_distance, visit);
    }
}

}  // namespace kouten::detail

#endif
