#include "collision/src/broadphase/pair_list.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace kouten::detail::broad {
namespace {

/// Sorting one pair by comparing takes about as long as keeping counts for this many keys.
constexpr std::size_t kKeysPerComparedPair = 16;

/// A number that sorts as the pair does.
std::uint64_t rankOfPair(const KeyPair& pair) {
    return std::uint64_t{pair.a} << 32 | pair.b;
}

/// Copies each pair to the next place for its key. Writes that miss the cache wait for each other,
/// so their places are fetched ahead, and a little beyond, where later pairs of the key will go.
template <Key KeyPair::*kKey, typename Count>
void copyByKey(std::span<const KeyPair> from, Count* offsets, KeyPair* to) {
    constexpr std::size_t kPairsAhead = 32;

    for (std::size_t i = 0; i < from.size(); ++i) {
        if (i + kPairsAhead < from.size()) {
            __builtin_prefetch(to + offsets[from[i + kPairsAhead].*kKey] + 1);
        }
        const KeyPair pair = from[i];
        to[offsets[pair.*kKey]++] = pair;
    }
}

}  // namespace

void PairSorter::sort(PairList& pairs, Key key_limit) {
    if (pairs.size() <= key_limit / kKeysPerComparedPair ||
        pairs.size() > std::numeric_limits<Count>::max()) {
        std::ranges::sort(pairs, {}, [](const KeyPair& pair) { return rankOfPair(pair); });
        return;
    }

    // A counting sort by b, and then one by a, which keeps the order of the first.
    offsets_by_a_.assign(key_limit, 0);
    offsets_by_b_.assign(key_limit, 0);
    for (const KeyPair pair : pairs) {
        ++offsets_by_a_[pair.a];
        ++offsets_by_b_[pair.b];
    }
    std::exclusive_scan(offsets_by_a_.begin(), offsets_by_a_.end(), offsets_by_a_.begin(),
                        Count{0});
    std::exclusive_scan(offsets_by_b_.begin(), offsets_by_b_.end(), offsets_by_b_.begin(),
                        Count{0});

    KeyPair* spare = withRoomFor(pairs.size(), spare_);
    copyByKey<&KeyPair::b>(pairs, offsets_by_b_.data(), spare);
    copyByKey<&KeyPair::a>({spare, pairs.size()}, offsets_by_a_.data(), pairs.data());
}

void mergeInto(PairList& pairs, const PairList& more) {
    std::size_t unmoved = pairs.size();
    pairs.resize(unmoved + more.size());

    // From the back, so that nothing is overwritten before it has moved.
    for (std::size_t waiting = more.size(); waiting > 0; --waiting) {
        const KeyPair next = more[waiting - 1];
        for (; unmoved > 0 && rankOfPair(pairs[unmoved - 1]) > rankOfPair(next); --unmoved) {
            pairs[unmoved + waiting - 1] = pairs[unmoved - 1];
        }
        pairs[unmoved + waiting - 1] = next;
    }
}

void renewChangedPairs(const BoxTable& table, PairList& pairs, const PairList& fresh) {
    std::erase_if(pairs, [&](const KeyPair& pair) { return table.hasChanged(pair); });
    mergeInto(pairs, fresh);
}

}  // namespace kouten::detail::broad
