#pragma once

// The vector types of GCC and clang. Operators, comparisons and ?: work lane by lane, and [] gives
// a lane. Every processor has vectors of 16 bytes, so unlike Highway's they need no dispatch.

#include <cstdint>

#include "core/src/platform/compiler.h"

namespace kouten {

using Float4 = float __attribute__((vector_size(16)));
using Float2 = float __attribute__((vector_size(8)));
using Int4 = std::int32_t __attribute__((vector_size(16)));
using Int2 = std::int32_t __attribute__((vector_size(8)));
using Double2 = double __attribute__((vector_size(16)));

/// A static_cast of each lane.
template <typename To, typename From>
KOUTEN_ALWAYS_INLINE inline To convertLanes(const From& lanes) {
    return __builtin_convertvector(lanes, To);
}

/// Four doubles as floats. They come in halves, as GCC passes a wider vector through memory.
KOUTEN_ALWAYS_INLINE inline Float4 narrowLanes(Double2 low, Double2 high) {
    const auto first = convertLanes<Float2>(low);
    const auto second = convertLanes<Float2>(high);
    return Float4{first[0], first[1], second[0], second[1]};
}

}  // namespace kouten
