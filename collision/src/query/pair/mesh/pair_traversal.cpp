// The simultaneous traversal of two BVHs. It is compiled once for each instruction set, and all do
// the same arithmetic.
//
// The traversal is in double, so that it still prunes when one model is tiny beside the other, or
// far from it.

#include "collision/src/query/pair/mesh/pair_traversal.h"

#include <bit>
#include <optional>

#include "collision/src/query/pair/mesh/pair_projection.h"
#include "collision/src/query/pair/mesh/pair_queue.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/pair/mesh/pair_traversal.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/pair/mesh/box_gaps-inl.h"
#include "collision/src/query/pair/mesh/leaf_gaps-inl.h"
#include "collision/src/query/pair/mesh/support-inl.h"
#include "collision/src/query/pair/mesh/triangle_gaps-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {
namespace pairs {

/// Bounds from the triangles themselves pay once the maximum distance is this share of two
/// subtrees' sizes. Nearer than that, the line between their centres is too poor an axis.
constexpr double kDistantShare = 0.25;

/// After so many visits, the quantised corners have shown themselves to be too poor a filter.
constexpr std::size_t kMaxCoarseVisits = 64;

/// A step is a pair of leaves or a visit. The first projection waits for this many, and for as many
/// more as it costs.
constexpr std::size_t kMinStepsUnprojected = 256;
constexpr std::size_t kProjectedTrianglesPerStep = 4;

/// The unit vector along a line, or any for a line too short to have a direction.
HWY_INLINE Vec3 axisAlong(const Vec3& line) {
    const double square = lengthSquared(line);
    return square > kSmallestSquare ? line * (1 / std::sqrt(square)) : Vec3(1, 0, 0);
}

class PairTraversal {
public:
    PairTraversal(const PlacedMesh& a, const PlacedMesh& b, const PairGoal& goal,
                  const double& max_distance, std::span<const std::uint32_t> own_groups,
                  const TrianglePairVisitor& visit)
        : sides_{PairSide(a, b, a), PairSide(b, a, a)},
          slack_(a.roundTripError() + b.roundTripError()),
          goal_(goal),
          seeks_nearest_(goal == PairGoal::Nearest),
          fine_slack_(seeks_nearest_ ? -(a.rounding() + b.rounding()) : slack_),
          max_distance_(max_distance),
          own_groups_(own_groups),
          visit_(visit),
          steps_per_projection_(kMinStepsUnprojected +
                                (a.model().triangles.size() + b.model().triangles.size()) /
                                    kProjectedTrianglesPerStep),
          next_projection_(steps_per_projection_) {}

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

    /// Each pair of leaves comes both ways round, and one is enough.
    bool isOwnPairLeftOut(Link a, Link b) const {
        const std::uint32_t group = own_groups_[a.index()];
        return (group != kNoGroup && group == own_groups_[b.index()]) ||
               (a.isLeaf() && b.isLeaf() && a.index() > b.index());
    }

    void open(const ChildPair& pair) {
        const auto& [a, b] = pair.refs;
        if ((projection_ && projection_->rulesOut(a.link(), b.link(), max_distance_)) ||
            (!own_groups_.empty() && isOwnPairLeftOut(a.link(), b.link()))) {
            return;
        }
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

        // Slivers stay as long however often they are split, but their boxes grow thin.
        const bool has_slivers = a.parent->oriented_number != 0 || b.parent->oriented_number != 0 ||
                                 isSlender(boxes[0]) || isSlender(boxes[1]);
        const bool is_b_larger = has_slivers ? areaOf(b, 1) > areaOf(a, 0) : size_b > size_a;
        split(pair, boxes, a.link().isLeaf() || (b.link().isNode() && is_b_larger) ? 1 : 0);
    }

    /// The oriented boxes of a node if it has any, and otherwise its own.
    const ChildBoxes& tightestBoxesOf(const Node& node, std::size_t side) const {
        const ChildBoxes* oriented = sides_[side].mesh.model().bvh.orientedBoxesOf(node);
        return oriented != nullptr ? *oriented : node;
    }

    /// In proportion to the area of a child's box in the world, if the placement scales evenly.
    double areaOf(const ChildRef& child, std::size_t side) const {
        const Vec3 half =
            boxOfChild(tightestBoxesOf(*child.parent, side), child.slot).half * sides_[side].steps;
        return half.x * half.y + half.y * half.z + half.z * half.x;
    }

    void split(const ChildPair& pair, const Boxes& boxes, std::size_t side) {
        const Node& node = sides_[side].records.node(pair.refs[side].link());
        ChildGaps children =
            gapsToChildren(sides_[1 - side], boxes[1 - side], sides_[side], node, reach());
        children.near &= node.occupied;
        if (children.near == 0) {
            return;
        }
        const ChildRef& other = pair.refs[1 - side];
        if (node.oriented_number != 0 || other.parent->oriented_number != 0 ||
            isSlender(boxes[1 - side])) {
            cullSlivers(other, side, node, children);
        }

        // Near the leaves, a queue costs more than its better order saves.
        if (seeks_nearest_ && pair.refs[1 - side].link().isNode() && queue_.canQueue()) {
            queue_.queueChildren(pair, side, node, children.near, children.gaps);
        } else {
            queue_.stackChildren(pair, side, node, children.near, children.gaps);
        }
    }

    /// Tries the oriented boxes, where there are any, and the axis across slender boxes.
    void cullSlivers(const ChildRef& other, std::size_t side, const Node& node,
                     ChildGaps& children) const {
        const OrientedBoxes* of_node = sides_[side].mesh.model().bvh.orientedBoxesOf(node);
        const OrientedBoxes* of_other =
            sides_[1 - side].mesh.model().bvh.orientedBoxesOf(*other.parent);
        const BoxFrame node_frame = sides_[side].frameOf(of_node, of_other);
        const BoxFrame box_frame = sides_[1 - side].frameOf(of_other, of_node);
        const ChildBoxes& boxes = tightestBoxesOf(node, side);
        const CenteredBox box = boxOfChild(tightestBoxesOf(*other.parent, 1 - side), other.slot);
        const double limit = reach() + slack_;

        children.near &= nearAcrossEdges(box_frame, box, node_frame, boxes,
                                         std::countr_zero(children.near), limit);
        if (of_node != nullptr || of_other != nullptr) {
            const ChildGaps oriented = gapsToChildren(box_frame, box, node_frame, boxes, limit);
            children.near &= oriented.near;
            for (std::size_t slot = 0; slot < kWidth; ++slot) {
                children.gaps[slot] = std::max(children.gaps[slot], oriented.gaps[slot] - slack_);
            }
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
        const std::uint32_t lanes = lanesUpTo(behind, finite(limit - leastOf(ahead)));
        if (lanes == 0) {
            return;
        }

        const auto candidates_of = [&](std::size_t lane) HWY_ATTR {
            return lanesUpTo(ahead, finite(limit - behind[lane]));
        };
        if (visits_ < kMaxCoarseVisits) {
            const PlacedLeaf a(sides_[0], leaf_a);
            const PlacedLeaf b(sides_[1], leaf_b);
            testTriangles(a, b, lanes, candidates_of, slack_ + a.cornerError() + b.cornerError());
        } else {
            const PlacedMesh& mesh_a = sides_[0].mesh;
            const Vec3 origin =
                mesh_a.placement().pointToWorld(mesh_a.model().triangles[leaf_a.triangles[0]][0]);
            testTriangles(PlacedLeaf(mesh_a, leaf_a, origin),
                          PlacedLeaf(sides_[1].mesh, leaf_b, origin), lanes, candidates_of,
                          fine_slack_);
        }
        if (++leaf_pairs_ + visits_ >= next_projection_ && max_distance_ != kStopTraversal) {
            project(leaf_a.triangles[std::countr_zero(lanes)],
                    leaf_b.triangles[std::countr_zero(lanesUpTo(ahead, leastOf(ahead)))]);
        }
    }

    /// Keeps an infinite maximum distance from taking in the empty lanes.
    static double finite(double limit) {
        return std::min(limit, std::numeric_limits<double>::max());
    }

    template <typename Candidates>
    void testTriangles(const PlacedLeaf& a, const PlacedLeaf& b, std::uint32_t lanes_of_a,
                       const Candidates& candidates_of, double slack) {
        constexpr std::uint32_t kOneRound = (1U << kDoubleLanes) - 1;

        for (; lanes_of_a != 0; lanes_of_a &= lanes_of_a - 1) {
            const std::size_t lane = std::countr_zero(lanes_of_a);
            const std::uint32_t candidates = candidates_of(lane);
            const TrianglesWithAxes triangle = a.everyTriangle(lane);
            std::uint32_t near = 0;
            for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
                if (const std::uint32_t lanes = (candidates >> first) & kOneRound; lanes != 0) {
                    near |= nearTriangles(triangle, b.trianglesFrom(first),
                                          std::max(max_distance_ + slack, 0.0), lanes)
                            << first;
                }
            }
            for (; near != 0; near &= near - 1) {
                const std::uint32_t in_a = a.triangleIn(lane);
                const std::uint32_t in_b = b.triangleIn(std::countr_zero(near));
                if (!projection_ || !projection_->rulesOut(in_a, in_b, max_distance_)) {
                    ++visits_;
                    visit_(in_a, in_b);
                }
                if (max_distance_ == kStopTraversal) {
                    return;
                }
            }
        }
    }

    /// A traversal that runs long is most likely among the faces that make it so. While it finds
    /// large faces, it tries again as soon as that is paid for, since each may point its own way.
    void project(std::uint32_t in_a, std::uint32_t in_b) {
        constexpr std::size_t kBackoff = 2;

        PairProjection next(sides_[0].mesh, sides_[1].mesh, in_a, in_b, goal_);
        const std::size_t steps = leaf_pairs_ + visits_;
        next_projection_ = next.fitsLargeFace() ? steps + steps_per_projection_ : kBackoff * steps;
        if (next.fitsLargeFace() || !projection_ || !projection_->fitsLargeFace()) {
            projection_ = std::move(next);
        }
    }

    std::array<PairSide, 2> sides_;
    double slack_;
    const PairGoal& goal_;
    bool seeks_nearest_;

    /// The slack for corners in double. Where it is negative, it rules out ties.
    double fine_slack_;

    const double& max_distance_;

    /// Empty unless both sides are one mesh.
    std::span<const std::uint32_t> own_groups_;

    const TrianglePairVisitor& visit_;

    std::size_t leaf_pairs_ = 0;
    std::size_t visits_ = 0;
    std::size_t steps_per_projection_;
    std::size_t next_projection_;
    std::optional<PairProjection> projection_;

    PairQueue queue_;
};

}  // namespace pairs

void traverseBvhPair(const PlacedMesh& a, const PlacedMesh& b, const PairGoal& goal,
                     const double& max_distance, std::span<const std::uint32_t> own_groups,
                     const TrianglePairVisitor& visit) {
    pairs::PairTraversal(a, b, goal, max_distance, own_groups, visit).run();
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(traverseBvhPair);

void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, const PairGoal& goal,
                    const double& max_distance, const TrianglePairVisitor& visit) {
    if (!a.model().bvh.isEmpty() && !b.model().bvh.isEmpty()) {
        HWY_DYNAMIC_DISPATCH(traverseBvhPair)(a, b, goal, max_distance, {}, visit);
    }
}

void visitOwnPairs(const PlacedMesh& mesh, std::span<const std::uint32_t> groups,
                   const TrianglePairVisitor& visit) {
    if (!mesh.model().bvh.isEmpty()) {
        HWY_DYNAMIC_DISPATCH(traverseBvhPair)(mesh, mesh, PairGoal::Crossing, 0.0, groups, visit);
    }
}

}  // namespace kouten::detail

#endif
