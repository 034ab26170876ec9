#pragma once

// The vector types of GCC and clang. Operators, comparisons and ?: work lane by lane, and [] gives
// a lane. Every processor has vectors of 16 bytes, so unlike Highway's they need no dispatch.

#include <cstdint>

#include "core/src/platform/compiler.h"

namespace kouten {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));
using Int2 = std::int32_t __attribute__((vector_size(8)));
using Double2 = double __attribute__((vector_size(16)));

/// Only for converting to Float4: GCC passes it through memory.
using Double4 = double __attribute__((vector_size(32)));

/// A static_cast of each lane.
template <typename To, typename From>
KOUTEN_ALWAYS_INLINE inline To convertLanes(const From& lanes) {
    return __builtin_convertvector(lanes, To);
}

}  // namespace kouten
