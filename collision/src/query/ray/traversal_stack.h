#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// The subtrees that a traversal has yet to visit, the nearest on top, with the depth at which the
/// ray enters each. An end link lies at the bottom, so popping needs no test for emptiness. The
/// size is kept by the traversal, so that it can stay in a register.
struct TraversalStack {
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
/// four bits each, the farthest lowest.
inline constexpr auto kPushOrders = [] {
    std::array<std::array<std::uint32_t, 1 << kWidth>, 8> orders{};
    for (std::uint32_t octant = 0; octant < orders.size(); ++octant) {
        for (std::uint32_t slots = 0; slots < orders[octant].size(); ++slots) {
            for (std::uint32_t rank = 0; rank < kWidth; ++rank) {
                const std::uint32_t slot = rank ^ octant;
                if (((slots >> slot) & 1) != 0) {
                    orders[octant][slots] = (orders[octant][slots] << 4) | slot;
                }
            }
        }
    }
    return orders;
}();

/// The last slot of each of those orders; any slot for the empty set.
inline constexpr auto kNearestSlots = [] {
    std::array<std::array<std::uint8_t, 1 << kWidth>, 8> nearest{};
    for (std::uint32_t octant = 0; octant < nearest.size(); ++octant) {
        for (std::uint32_t slots = 1; slots < nearest[octant].size(); ++slots) {
            nearest[octant][slots] = kPushOrders[octant][slots] >> (4 * (std::popcount(slots) - 1));
        }
    }
    return nearest;
}();

/// The octant for which kPushOrders leaves the slots in their own order.
inline constexpr std::uint32_t kOwnOrder = 7;

}  // namespace kouten::detail
