#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/broad_phase.h>

#include "collision/src/broadphase/large_vector.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/platform/compiler.h"
#include "core/src/platform/short_vectors.h"

namespace kouten::detail::broad {

using Key = std::uint32_t;

/// Whether each coordinate of `a` is at most that of `b`, and likewise `c` and `d`. It does not
/// branch, as its results are too mixed to predict.
inline bool areInOrder(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const auto holds = (Double2{a.x, a.y} <= Double2{b.x, b.y}) &
                       (Double2{c.x, c.y} <= Double2{d.x, d.y}) &
                       (Double2{a.z, c.z} <= Double2{b.z, d.z});
    return (holds[0] & holds[1]) != 0;
}

/// Whether two boxes share a point.
inline bool boxesOverlap(const Aabb& a, const Aabb& b) {
    return areInOrder(a.min, b.max, b.min, a.max);
}

inline bool encloses(const Aabb& outer, const Aabb& inner) {
    return areInOrder(outer.min, inner.min, inner.max, outer.max);
}

/// The index of a sample's item `i` among `count`. Steps of the golden ratio fall in with no
/// pattern in the order of the boxes.
inline std::size_t sampleIndex(std::uint32_t i, std::size_t count) {
    const std::uint32_t fraction = i * 0x9e3779b9;
    return std::uint64_t{fraction} * count >> 32;
}

/// The boxes of a broad phase, and which of them have changed since pairs were last found.
/// It trusts its caller's keys.
class BoxTable {
public:
    /// All keys are below this.
    Key keyLimit() const { return static_cast<Key>(states_.size()); }

    std::size_t size() const { return size_; }

    bool isPresent(Key key) const { return (states_[key] & kPresent) != 0; }

    bool hasChanged(Key key) const { return (states_[key] & kChanged) != 0; }

    bool hasChanged(const KeyPair& pair) const {
        return ((states_[pair.a] | states_[pair.b]) & kChanged) != 0;
    }

    const Aabb& box(Key key) const { return entries_[key].box; }

    const PairFilter& filter(Key key) const { return entries_[key].filter; }

    /// Starts fetching a box and its filter.
    KOUTEN_ALWAYS_INLINE void prefetch(Key key) const { prefetchLine(&entries_[key]); }

    /// As PairFilter::admits, but it does not branch.
    bool admitEachOther(Key a, Key b) const {
        return std::min(filter(a).group & filter(b).mask, filter(b).group & filter(a).mask) != 0;
    }

    /// The test that defines a pair, for two boxes that are present.
    bool isPair(Key a, Key b) const {
        const bool admitted = admitEachOther(a, b);
        const bool overlap = boxesOverlap(box(a), box(b));
        return admitted && overlap;
    }

    /// The keys that were added, moved, given another filter or removed, each once.
    std::span<const Key> changes() const { return changes_; }

    template <typename Visit>
    void forEachKey(const Visit& visit) const {
        for (Key key = 0, limit = keyLimit(); key < limit; ++key) {
            if (isPresent(key)) {
                visit(key);
            }
        }
    }

    /// The box round them all.
    Aabb bounds() const {
        Aabb all = emptyBox();
        forEachKey([&](Key key) { all = united(all, box(key)); });
        return all;
    }

    void add(Key key, const Aabb& box, const PairFilter& filter) {
        withRoomFor(key + 1, entries_);
        withRoomFor(key + 1, states_);
        markChanged(key);
        states_[key] |= kPresent;
        entries_[key] = {box, filter};
        ++size_;
    }

    void move(Key key, const Aabb& box) {
        Aabb& held = entries_[key].box;
        if (box.min != held.min || box.max != held.max) {
            markChanged(key);
            held = box;
        }
    }

    void setFilter(Key key, const PairFilter& filter) {
        if (filter != entries_[key].filter) {
            markChanged(key);
            entries_[key].filter = filter;
        }
    }

    void remove(Key key) {
        markChanged(key);
        states_[key] = kChanged;
        --size_;
    }

    /// Makes every box look new, for a search that has seen none of them.
    void markAllChanged() {
        forEachKey([this](Key key) { markChanged(key); });
    }

    void forgetChanges() {
        for (const Key key : changes_) {
            states_[key] &= kPresent;
        }
        changes_.clear();
    }

    std::size_t memoryBytes() const { return heldBytes(entries_, states_, changes_); }

private:
    /// One cache line.
    struct alignas(64) Entry {
        Aabb box;
        PairFilter filter;
    };

    static constexpr std::uint16_t kPresent = 1;
    static constexpr std::uint16_t kChanged = 2;

    void markChanged(Key key) {
        if (!hasChanged(key)) {
            changes_.push_back(key);
            states_[key] |= kChanged;
        }
    }

    LargeVector<Entry> entries_;

    /// Wider than a byte, as the compiler must assume that writing a byte changes anything.
    std::vector<std::uint16_t> states_;

    std::vector<Key> changes_;
    std::size_t size_ = 0;
};

}  // namespace kouten::detail::broad
