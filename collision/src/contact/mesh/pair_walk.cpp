// Tree against tree. It is compiled once for each instruction set, and all do the same arithmetic.
//
// The walk is in double, so that it still prunes when one model is tiny beside the other, or far
// from it.

#include "collision/src/contact/mesh/pair_walk.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/contact/mesh/pair_walk.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/contact/mesh/box_gaps-inl.h"
#include "collision/src/contact/mesh/leaf_gaps-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {
namespace pairs {

class PairWalk {
public:
    PairWalk(const PlacedMesh& a, const PlacedMesh& b, const double& horizon,
             const TrianglePairVisitor& visit)
        : sides_{PairSide(a, b, a), PairSide(b, a, a)},
          slack_(a.roundTripError() + b.roundTripError()),
          horizon_(horizon),
          visit_(visit) {}

    void run() {
        stack_[size_++] = {{Branch{&sides_[0].above_root, 0}, Branch{&sides_[1].above_root, 0}},
                           -kInfinity};
        while (size_ > 0 && horizon_ != kStopWalking) {
            const BranchPair pair = stack_[--size_];
            if (!(pair.gap > reach())) {
                open(pair);
            }
        }
    }

private:
    /// A node or a leaf, named by where its box is kept.
    struct Branch {
        const Node* parent;
        std::size_t slot;

        Link link() const { return parent->children[slot]; }
    };

    struct BranchPair {
        std::array<Branch, 2> branches;
        double gap;
    };

    double reach() const { return horizon_ + slack_; }

    /// Splits the larger of two branches, unless it is a leaf.
    void open(const BranchPair& pair) {
        const auto& [a, b] = pair.branches;
        const std::array boxes{boxOfChild(*a.parent, a.slot), boxOfChild(*b.parent, b.slot)};
        if (a.link().isLeaf() && b.link().isLeaf()) {
            meetLeaves(a.link(), b.link(), centerOf(1, boxes[1]) - centerOf(0, boxes[0]));
            return;
        }

        const bool b_is_larger =
            glm::dot(boxes[1].half, sides_[1].steps) > glm::dot(boxes[0].half, sides_[0].steps);
        const std::size_t split = a.link().isLeaf() || (b.link().isNode() && b_is_larger) ? 1 : 0;
        const Node& node = sides_[split].records.node(pair.branches[split].link());
        pushChildren(pair, split, node,
                     gapsToChildren(sides_[1 - split], boxes[1 - split], sides_[split], node, reach()));
    }

    Vec3 centerOf(std::size_t side, const CenteredBox& box) const {
        return sides_[side].to_pair * box.center + sides_[side].origin;
    }

    /// Leaves the nearest child on top.
    void pushChildren(BranchPair pair, std::size_t split, const Node& node,
                      const ChildGaps& children) {
        const std::size_t first = size_;
        for (std::uint32_t slots = children.near; slots != 0; slots &= slots - 1) {
            const std::size_t slot = std::countr_zero(slots);
            std::size_t place = size_++;
            for (; place > first && stack_[place - 1].gap < children.gaps[slot]; --place) {
                stack_[place] = stack_[place - 1];
            }
            stack_[place].branches[1 - split] = pair.branches[1 - split];
            stack_[place].branches[split] = {&node, slot};
            stack_[place].gap = children.gaps[slot];
        }
    }

    /// The line between the leaves' centres rules out most pairs of triangles for the price of two
    /// projections. The rest are tried on axes of their own.
    void meetLeaves(Link link_a, Link link_b, const Vec3& line) {
        const PlacedLeaf a(sides_[0], sides_[0].records.leaf(link_a));
        const PlacedLeaf b(sides_[1], sides_[1].records.leaf(link_b));
        const double blur = a.blur() + b.blur();

        // The gap along the axis between triangle i of A and j of B is behind[i] + ahead[j].
        const Vec3 axis = line != Vec3(0) ? unitVector(line) : Vec3(1, 0, 0);
        const EightDoubles behind = a.lowestAlong(-axis);
        const EightDoubles ahead = b.lowestAlong(axis);

        const double limit = finite(reach() + blur - leastOf(ahead));
        for (std::uint32_t lanes = lanesUpTo(behind, limit); lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = std::countr_zero(lanes);
            meetTriangle(a, lane, b, lanesUpTo(ahead, finite(reach() + blur - behind[lane])), blur);
        }
    }

    /// Keeps an infinite horizon from taking in the empty lanes.
    static double finite(double limit) { return std::min(limit, std::numeric_limits<double>::max()); }

    void meetTriangle(const PlacedLeaf& a, std::size_t lane, const PlacedLeaf& b,
                      std::uint32_t candidates, double blur) {
        constexpr std::uint32_t kOneRound = (1U << kDoubleLanes) - 1;

        const Triangles triangle = a.everyTriangle(lane);
        std::uint32_t near = 0;
        for (std::size_t first = 0; first < kWidth; first += kDoubleLanes) {
            if (const std::uint32_t lanes = (candidates >> first) & kOneRound; lanes != 0) {
                near |= nearTriangles(triangle, b.trianglesFrom(first), reach() + blur, lanes) << first;
            }
        }
        for (; near != 0 && horizon_ != kStopWalking; near &= near - 1) {
            visit_(a.triangleIn(lane), b.triangleIn(std::countr_zero(near)));
        }
    }

    std::array<PairSide, 2> sides_;
    double slack_;
    const double& horizon_;
    const TrianglePairVisitor& visit_;

    std::size_t size_ = 0;
    std::array<BranchPair, 2 * kStackSize> stack_;
};

}  // namespace pairs

void walkTreePair(const PlacedMesh& a, const PlacedMesh& b, const double& horizon,
                  const TrianglePairVisitor& visit) {
    pairs::PairWalk(a, b, horizon, visit).run();
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(walkTreePair);

void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, const double& horizon,
                    const TrianglePairVisitor& visit) {
    HWY_DYNAMIC_DISPATCH(walkTreePair)(a, b, horizon, visit);
}

}  // namespace kouten::detail

#endif
