#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "collision/src/base/large_array.h"
#include "collision/src/bvh/spatial_split.h"

namespace kouten::detail {

/// The first stage of a BVH, later collapsed into nodes of eight.
struct BinaryNode {
    FloatBox box;

    /// A leaf's references; null in an inner node, whose children are `left` and `left + 1`.
    const PrimRef* refs = nullptr;
    std::uint32_t ref_count = 0;
    std::uint32_t left = 0;

    /// Entry k is the least total area of the wide nodes that this subtree needs when it may take
    /// up k + 1 slots of its parent (Ylitie, Karras and Laine, 2017). Leaves cost the same anyway.
    std::array<float, kWidth - 1> collapse_costs{};

    bool isLeaf() const { return refs != nullptr; }
};

/// The cheapest way for two subtrees to share some slots.
struct SlotShare {
    float cost;
    std::size_t left_slots;
};

SlotShare shareSlots(const BinaryNode& left, const BinaryNode& right, std::size_t slots);

struct BinaryBvhOptions {
    /// The most references in a leaf; a power of two.
    std::size_t leaf_size = kWidth;

    /// Null for no spatial splits.
    const SpatialSplitter* splitter = nullptr;

    /// None is tried where the sides of an object split overlap by less than this area.
    float min_overlap_area = 0;

    int threads = 0;
};

/// Sorts the first `count` references of `room` into a BVH, whose root is node 0. Spatial splits
/// may fill the rest of the room. The BVH's shape does not depend on the thread count.
LargeArray<BinaryNode> buildBinaryBvh(std::span<PrimRef> room, std::size_t count,
                                      const BinaryBvhOptions& options);

}  // namespace kouten::detail
