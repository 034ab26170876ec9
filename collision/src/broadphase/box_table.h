#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/broad_phase.h>

namespace kouten::detail {

using BoxKey = std::uint32_t;

/// Whether two valid boxes share a point.
inline bool boxesMeet(const Aabb& a, const Aabb& b) {
    const auto meet = [&](int axis) {
        return static_cast<int>(a.min[axis] <= b.max[axis]) &
               static_cast<int>(b.min[axis] <= a.max[axis]);
    };
    return (meet(0) & meet(1) & meet(2)) != 0;
}

/// The memory that some vectors hold.
template <typename... Vectors>
std::size_t heldBytes(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

/// The boxes of a broad phase, and which of them have changed since pairs were last found.
/// It trusts its caller's keys.
class BoxTable {
public:
    /// All keys are below this.
    BoxKey keyLimit() const { return static_cast<BoxKey>(states_.size()); }

    std::size_t size() const { return size_; }

    /// These two take any key below keyLimit().
    bool isPresent(BoxKey key) const { return (states_[key] & kPresent) != 0; }

    bool hasChanged(BoxKey key) const { return (states_[key] & kChanged) != 0; }

    const Aabb& box(BoxKey key) const { return boxes_[key]; }

    const PairFilter& filter(BoxKey key) const { return filters_[key]; }

    /// The test that defines a pair.
    bool isPair(BoxKey a, BoxKey b) const {
        return boxesMeet(boxes_[a], boxes_[b]) && filters_[a].admits(filters_[b]);
    }

    /// The keys that were added, moved, given another filter or removed, each once.
    std::span<const BoxKey> changes() const { return changes_; }

    void add(BoxKey key, const Aabb& box, const PairFilter& filter) {
        if (key >= keyLimit()) {
            boxes_.resize(key + 1);
            filters_.resize(key + 1);
            states_.resize(key + 1);
        }
        markChanged(key);
        states_[key] |= kPresent;
        boxes_[key] = box;
        filters_[key] = filter;
        ++size_;
    }

    void move(BoxKey key, const Aabb& box) {
        if (box.min != boxes_[key].min || box.max != boxes_[key].max) {
            markChanged(key);
            boxes_[key] = box;
        }
    }

    void setFilter(BoxKey key, const PairFilter& filter) {
        if (filter != filters_[key]) {
            markChanged(key);
            filters_[key] = filter;
        }
    }

    void remove(BoxKey key) {
        markChanged(key);
        states_[key] = kChanged;
        --size_;
    }

    /// Makes every box look new, for a search that has seen none of them.
    void markAllChanged() {
        for (BoxKey key = 0; key < keyLimit(); ++key) {
            if (isPresent(key)) {
                markChanged(key);
            }
        }
    }

    void forgetChanges() {
        for (const BoxKey key : changes_) {
            states_[key] &= kPresent;
        }
        changes_.clear();
    }

    std::size_t memoryBytes() const { return heldBytes(boxes_, filters_, states_, changes_); }

private:
    static constexpr std::uint16_t kPresent = 1;
    static constexpr std::uint16_t kChanged = 2;

    void markChanged(BoxKey key) {
        if (!hasChanged(key)) {
            changes_.push_back(key);
            states_[key] |= kChanged;
        }
    }

    std::vector<Aabb> boxes_;
    std::vector<PairFilter> filters_;

    /// Wider than a byte, as the compiler must assume that writing a byte changes anything.
    std::vector<std::uint16_t> states_;

    std::vector<BoxKey> changes_;
    std::size_t size_ = 0;
};

}  // namespace kouten::detail
