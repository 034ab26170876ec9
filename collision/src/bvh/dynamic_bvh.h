#pragma once

// A BVH of boxes that can be changed in place, and that queries traverse like any other.
//
// A box that moves a little is refitted where it is. Any other is inserted where it adds the least
// area, and a full node splits upward as in an R-tree (Guttman, 1984), so that only a split of the
// root adds depth. Each edit degrades the BVH, and its owner rebuilds a degraded one. That takes
// edits in proportion to its size, which keeps the cost of each logarithmic.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

class DynamicBvh {
public:
    /// A leaf.
    struct Item {
        std::uint32_t index;
        std::uint32_t group;
    };

    DynamicBvh() : DynamicBvh({}, {}, 0) {}

    /// Takes one box for each item. Their indices are below `index_count`.
    DynamicBvh(std::span<const Item> items, std::span<const Aabb> boxes, std::size_t index_count);

    const Bvh& bvh() const { return bvh_; }

    bool contains(std::uint32_t index) const {
        return index < leaf_slots_.size() && leaf_slots_[index] != kNoSlot;
    }

    /// Whether a box lies within the BVH's frame, as each one given to it must.
    bool canHold(const Aabb& box) const;

    /// Changes a leaf where it is, unless it has strayed too far from its siblings.
    bool tryRefit(const Item& item, const Aabb& box);

    /// The BVH must not need a rebuild.
    void insert(const Item& item, const Aabb& box);

    void remove(std::uint32_t index);

    /// Whether it has degraded too far, or will have after some more insertions or removals.
    bool needsRebuild(std::size_t further_edits = 0) const;

    /// Whether the boxes have drawn together so far that the frame no longer tells them apart.
    bool hasShrunk() const;

    std::size_t bytes() const;

private:
    /// A slot of a node: the node's number times kWidth, plus the slot. The root is number 0.
    using SlotId = std::uint32_t;

    static constexpr SlotId kNoSlot = 0xffffffff;
    static constexpr std::size_t kLinesPerNode = sizeof(Node) / kCacheLine;

    /// What a slot holds.
    struct Entry {
        FloatBox box;
        Link link;
        std::uint32_t groups;
    };

    /// What editing needs to know of a node, and queries do not.
    struct NodeInfo {
        std::array<std::uint32_t, kWidth> groups{};
        SlotId slot_id = kNoSlot;

        /// The area up to which refitting may grow the node.
        float area_limit = 0;
    };

    struct InsertionSearch;

    static std::uint32_t numberOf(Link link) { return link.index() / kLinesPerNode; }

    Node& node(std::uint32_t number) { return reinterpret_cast<Node*>(bvh_.block.data())[number]; }

    const Node& node(std::uint32_t number) const {
        return bvh_.node(Link::toNode(number * kLinesPerNode));
    }

    // In dynamic_bvh.cpp: slots, and keeping the boxes above them right.
    Entry leafFor(const Item& item, const Aabb& box) const;
    Entry entryAt(SlotId slot_id) const;
    void put(SlotId slot_id, const Entry& entry);
    void vacate(SlotId slot_id);
    Entry summarize(std::uint32_t number);
    void refitUpFrom(std::uint32_t number);
    void resetAreaLimit(std::uint32_t number);

    // In dynamic_bvh_insertion.cpp.
    void findBestNode(std::uint32_t number, float growth_above, InsertionSearch& search) const;
    void addTo(std::uint32_t number, Entry entry);
    void putInBestSlot(std::uint32_t number, const Entry& entry, const FloatBox& bounds);
    Entry refill(std::uint32_t number, std::span<const Entry> entries);
    std::uint32_t newNode();
    static std::size_t splitEntries(std::span<Entry> entries);

    Bvh bvh_;
    std::vector<NodeInfo> infos_;
    std::vector<SlotId> leaf_slots_;

    /// At least the number of nodes on any path from the root.
    std::size_t depth_ = 0;

    /// How many more insertions and removals are allowed before a rebuild.
    double edits_left_ = 0;

    float built_width_ = 0;
};

}  // namespace kouten::detail
