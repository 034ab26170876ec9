#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <queue>
#include <span>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// A node or a leaf, named by where its box is kept.
struct Branch {
    const Node* parent;
    std::size_t slot;

    Link link() const { return parent->children[slot]; }
};

/// A branch of each BVH.
struct BranchPair {
    std::array<Branch, 2> branches;

    /// A lower bound on their distance, which is more negative the deeper their boxes overlap.
    double gap;

    /// Whether the bound comes from their triangles, and not just from their boxes.
    bool is_tight;

    bool operator>(const BranchPair& other) const { return gap > other.gap; }
};

/// The pairs that a traversal has yet to open. Those on the stack are taken first, which is depth
/// first. Those in the queue follow, nearest first.
class PairQueue {
public:
    bool isEmpty() const { return stacked_ == 0 && queue_.empty(); }

    BranchPair take() {
        if (stacked_ > 0) {
            return stack_[--stacked_];
        }
        const BranchPair pair = queue_.top();
        queue_.pop();
        return pair;
    }

    /// Past a limit, the traversal goes on depth first, so that its memory stays bounded.
    bool canQueue() const { return queue_.size() < kMostQueued; }

    /// Whether a pair with this gap, if queued, would not be the next one taken.
    bool wouldWait(double gap) const {
        return stacked_ == 0 && !queue_.empty() && gap > queue_.top().gap;
    }

    void queue(const BranchPair& pair) { queue_.push(pair); }

    void stack(const BranchPair& pair) { stack_[stacked_++] = pair; }

    /// Adds a pair for each of the `slots` of the node that replaces one branch of `pair`.
    void queueChildren(BranchPair pair, std::size_t side, const Node& node, std::uint32_t slots,
                       std::span<const double, kWidth> gaps) {
        for (; slots != 0; slots &= slots - 1) {
            const std::size_t slot = std::countr_zero(slots);
            pair.branches[side] = {&node, slot};
            queue_.push({pair.branches, gaps[slot], false});
        }
    }

    /// The same, and leaves the nearest on top.
    void stackChildren(const BranchPair& pair, std::size_t side, const Node& node,
                       std::uint32_t slots, std::span<const double, kWidth> gaps) {
        for (const std::size_t first = stacked_; slots != 0; slots &= slots - 1) {
            const std::size_t slot = std::countr_zero(slots);
            std::size_t place = stacked_++;
            for (; place > first && stack_[place - 1].gap < gaps[slot]; --place) {
                stack_[place] = stack_[place - 1];
            }
            stack_[place].branches[1 - side] = pair.branches[1 - side];
            stack_[place].branches[side] = {&node, slot};
            stack_[place].gap = gaps[slot];
            stack_[place].is_tight = false;
        }
    }

private:
    static constexpr std::size_t kMostQueued = 16384;

    std::priority_queue<BranchPair, std::vector<BranchPair>, std::greater<>> queue_;
    std::size_t stacked_ = 0;
    std::array<BranchPair, 2 * kStackSize> stack_;
};

}  // namespace kouten::detail
