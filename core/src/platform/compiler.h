#pragma once

// The extensions of GCC and clang that the rest of the source uses, under names of our own.

#include <cstdint>

/// For a function or a lambda. It does not imply `inline`.
#define KOUTEN_ALWAYS_INLINE __attribute__((always_inline))

/// As a default argument, the calling function's bare name. std::source_location would give the
/// whole signature, and clang 14 lacks it.
#define KOUTEN_CALLER_NAME __builtin_FUNCTION()

namespace kouten {

using Int128 = __int128_t;
using Uint128 = __uint128_t;

/// Multiplies in place. Returns false if the product does not fit.
template <typename Integer>
bool tryMultiply(Integer& product, Integer factor) {
    return !__builtin_mul_overflow(product, factor, &product);
}

/// Starts fetching the cache line at an address, which need not be valid. Its callers must be
/// inlined too: GCC takes a function that only prefetches for one without effect, and drops it.
KOUTEN_ALWAYS_INLINE inline void prefetchLine(const void* address) {
    __builtin_prefetch(address);
}

/// How far the stack reaches. A local's address would not do, as a sanitizer may move it elsewhere.
KOUTEN_ALWAYS_INLINE inline std::uintptr_t stackAddress() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

}  // namespace kouten
