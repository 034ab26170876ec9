#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <queue>
#include <span>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// A node or a leaf, named by where its box is kept.
struct ChildRef {
    const Node* parent;
    std::size_t slot;

    Link link() const { return parent->children[slot]; }
};

/// A subtree of each BVH.
struct ChildPair {
    std::array<ChildRef, 2> refs;

    /// A lower bound on their distance, which is more negative the deeper their boxes overlap.
    double gap;

    /// Whether the bound comes from their triangles, and not just from their boxes.
    bool is_tight;

    bool operator>(const ChildPair& other) const { return gap > other.gap; }
};

/// The pairs that a traversal has yet to open. Those on the stack are taken first, which is depth
/// first. Those in the queue follow, nearest first.
class PairQueue {
public:
    bool isEmpty() const { return stacked_ == 0 && queue_.empty(); }

    ChildPair take() {
        if (stacked_ > 0) {
            return stack_[--stacked_];
        }
        const ChildPair pair = queue_.top();
        queue_.pop();
        return pair;
    }

    /// Past a limit, the traversal goes on depth first, so that its memory stays bounded.
    bool canQueue() const { return queue_.size() < kMaxQueued; }

    /// Whether a pair with this gap, if queued, would not be the next one taken.
    bool wouldWait(double gap) const {
        return stacked_ == 0 && !queue_.empty() && gap > queue_.top().gap;
    }

    void queue(const ChildPair& pair) { queue_.push(pair); }

    void stack(const ChildPair& pair) { stack_[stacked_++] = pair; }

    /// Adds a pair for each of the `slots` of the node that replaces one side of `pair`.
    void queueChildren(ChildPair pair, std::size_t side, const Node& node, std::uint32_t slots,
                       std::span<const double, kWidth> gaps) {
        for (; slots != 0; slots &= slots - 1) {
            const std::size_t slot = std::countr_zero(slots);
            pair.refs[side] = {&node, slot};
            queue_.push({pair.refs, gaps[slot], false});
        }
    }

    /// The same, and leaves the nearest on top.
    void stackChildren(const ChildPair& pair, std::size_t side, const Node& node,
                       std::uint32_t slots, std::span<const double, kWidth> gaps) {
        for (const std::size_t first = stacked_; slots != 0; slots &= slots - 1) {
            const std::size_t slot = std::countr_zero(slots);
            std::size_t place = stacked_++;
            for (; place > first && stack_[place - 1].gap < gaps[slot]; --place) {
                stack_[place] = stack_[place - 1];
            }
            stack_[place].refs[1 - side] = pair.refs[1 - side];
            stack_[place].refs[side] = {&node, slot};
            stack_[place].gap = gaps[slot];
            stack_[place].is_tight = false;
        }
    }

private:
    static constexpr std::size_t kMaxQueued = 16384;

    std::priority_queue<ChildPair, std::vector<ChildPair>, std::greater<>> queue_;
    std::size_t stacked_ = 0;
    std::array<ChildPair, 2 * kStackSize> stack_;
};

}  // namespace kouten::detail
