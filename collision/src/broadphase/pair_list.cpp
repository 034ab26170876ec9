#include "collision/src/broadphase/pair_list.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

namespace kouten::detail::broad {
namespace {

/// Fewer pairs are sorted faster by comparing them.
constexpr std::size_t kLeastRadixPairs = 48;

/// With wider digits, the lines that a pass writes to no longer fit in the cache.
constexpr unsigned kMostDigitBits = 12;

/// A number that sorts as the pair does, if `b` has at most `key_bits` bits.
std::uint64_t rankOfPair(const KeyPair& pair, unsigned key_bits = 32) {
    return std::uint64_t{pair.a} << key_bits | pair.b;
}

}  // namespace

void PairSorter::sort(PairList& pairs, Key key_limit) {
    if (pairs.size() < kLeastRadixPairs) {
        std::ranges::sort(pairs, {}, [](const KeyPair& pair) { return rankOfPair(pair); });
        return;
    }

    // A radix sort, least digit first, in as few passes as pay for clearing their counts.
    const unsigned key_bits = std::bit_width(key_limit - 1);
    const unsigned widest = std::min<unsigned>(kMostDigitBits, std::bit_width(pairs.size()));
    const unsigned passes = (2 * key_bits + widest - 1) / widest;
    const unsigned digit_bits = (2 * key_bits + passes - 1) / passes;
    const std::size_t radix = std::size_t{1} << digit_bits;

    spare_.resize(pairs.size());
    for (unsigned shift = 0; shift < 2 * key_bits; shift += digit_bits) {
        const auto digit_of = [=](const KeyPair& pair) {
            return rankOfPair(pair, key_bits) >> shift & (radix - 1);
        };
        places_.assign(radix, 0);
        for (const KeyPair& pair : pairs) {
            ++places_[digit_of(pair)];
        }
        std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), std::size_t{0});
        for (const KeyPair& pair : pairs) {
            spare_[places_[digit_of(pair)]++] = pair;
        }
        pairs.swap(spare_);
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
