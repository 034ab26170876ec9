#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "collision/src/tree/tree.h"

namespace kouten::detail {

/// The subtrees that a walk has yet to visit, the nearest on top, with the depth at which the ray
/// enters each. An end link lies at the bottom, so popping needs no test for emptiness.
/// The size is kept by the walk, so that it can stay in a register.
struct WalkStack {
    std::array<std::uint32_t, kStackSize> links;
    std::array<float, kStackSize> depths;

    /// Returns the size of the emptied stack.
    std::size_t reset() {
        links[0] = Link::end().bits;
        depths[0] = -kFloatInfinity;
        return 1;
    }
};

/// For each octant and each set of a node's slots: those slots from the farthest to the nearest,
/// four bits each, the farthest lowest. The nearest is repeated up to the highest four bits.
inline constexpr auto kPushOrders = [] {
    std::array<std::array<std::uint32_t, 1 << kWidth>, 8> orders{};
    for (std::uint32_t octant = 0; octant < orders.size(); ++octant) {
        for (std::uint32_t slots = 0; slots < orders[octant].size(); ++slots) {
            bool is_first = true;
            for (std::uint32_t rank = 0; rank < kWidth; ++rank) {
                const std::uint32_t slot = rank ^ octant;
                if (((slots >> slot) & 1) != 0) {
                    const bool is_nearest = std::exchange(is_first, false);
                    std::uint32_t& order = orders[octant][slots];
                    order = is_nearest ? slot * 0x11111111 : (order << 4) | slot;
                }
            }
        }
    }
    return orders;
}();

/// The octant for which kPushOrders leaves the slots in their own order.
inline constexpr std::uint32_t kOwnOrder = 7;

}  // namespace kouten::detail
