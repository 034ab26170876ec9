#pragma once

#include <cstddef>
#include <cstdint>

#include "collision/src/broadphase/block_sort.h"
#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::broad {

using PairList = LargeVector<KeyPair>;

inline KeyPair orderedPair(Key a, Key b) {
    // With std::min and std::max, GCC branches here.
    const Key lesser = a < b ? a : b;
    return {lesser, a ^ b ^ lesser};
}

/// Sorts pairs in linear time, and keeps its working space for the next list.
class PairSorter {
public:
    /// The keys must be below `key_limit`. It uses at most so many threads.
    void sort(PairList& pairs, Key key_limit, int threads = 1);

    std::size_t memoryBytes() const {
        return heldBytes(spare_, offsets_by_a_, offsets_by_b_) + digit_sort_.memoryBytes();
    }

private:
    using Count = std::uint32_t;

    void sortByKeys(PairList& pairs, Key key_limit);
    void sortByDigits(PairList& pairs, Key key_limit, int threads);

    PairList spare_;
    LargeVector<Count> offsets_by_a_;
    LargeVector<Count> offsets_by_b_;
    BlockSort digit_sort_;
};

/// Adds to a sorted list another, which has no pair in common with it.
void mergeInto(PairList& pairs, const PairList& more);

/// Replaces the pairs that have a changed box by `fresh`. Both lists are sorted.
void renewChangedPairs(const BoxTable& table, PairList& pairs, const PairList& fresh);

}  // namespace kouten::detail::broad
