#include "collision/src/broadphase/pair_list.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "core/src/platform/compiler.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail::broad {
namespace {

/// Sorting one pair by comparing takes about as long as keeping counts for this many keys.
constexpr std::size_t kKeysPerComparedPair = 16;

/// The radix sort is up to three times the work of the two counting sorts, and it takes this many
/// threads and pairs to make up for that.
constexpr int kMinRadixThreads = 4;
constexpr std::size_t kMinRadixPairs = 65'536;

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
            prefetchLine(to + offsets[from[i + kPairsAhead].*kKey] + 1);
        }
        const KeyPair pair = from[i];
        to[offsets[pair.*kKey]++] = pair;
    }
}

}  // namespace

void PairSorter::sort(PairList& pairs, Key key_limit, int threads) {
    if (pairs.size() <= key_limit / kKeysPerComparedPair ||
        pairs.size() > std::numeric_limits<Count>::max()) {
        std::ranges::sort(pairs, {}, [](const KeyPair& pair) { return rankOfPair(pair); });
    } else if (threads < kMinRadixThreads || pairs.size() < kMinRadixPairs) {
        sortByKeys(pairs, key_limit);
    } else {
        withThreads(threads, [&] { sortByDigits(pairs, key_limit, threads); });
    }
}

/// A counting sort by b, and then one by a, which keeps the order of the first.
void PairSorter::sortByKeys(PairList& pairs, Key key_limit) {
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

/// A radix sort, as each thread cannot have a count for every key.
void PairSorter::sortByDigits(PairList& pairs, Key key_limit, int threads) {
    constexpr int kMaxDigitBits = 10;
    constexpr std::size_t kPairsInCacheLine = 8;

    const auto key_bits = static_cast<int>(std::bit_width(key_limit - 1));
    const int digits = std::max((key_bits + kMaxDigitBits - 1) / kMaxDigitBits, 1);
    const int digit_bits = (key_bits + digits - 1) / digits;
    const Key mask = (Key{1} << digit_bits) - 1;

    // The passes are even in number, so the last one ends in `pairs`.
    KeyPair* from = pairs.data();
    KeyPair* to = withRoomFor(pairs.size(), spare_);
    for (const auto key : {&KeyPair::b, &KeyPair::a}) {
        for (int shift = 0; shift < digits * digit_bits; shift += digit_bits) {
            const std::span<const KeyPair> unsorted(from, pairs.size());
            const auto digit_of = [=](const KeyPair& pair) { return pair.*key >> shift & mask; };
            digit_sort_.count(unsorted, mask + 1, threads, digit_of);
            digit_sort_.scatter(unsorted, digit_of, [to](const KeyPair& pair, Count place) {
                prefetchLine(to + place + kPairsInCacheLine);
                to[place] = pair;
            });
            std::swap(from, to);
        }
    }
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
