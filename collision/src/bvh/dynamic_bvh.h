#pragma once

// A BVH of boxes that can be changed in place, and that queries walk like any other.
//
// A box that moves a little is refitted where it is. Any other is inserted where it adds the least
// area, and a full node splits upward as in an R-tree (Guttman, 1984), so that only a split of the
// root adds depth. Each edit wears the BVH, and its owner builds a worn one anew. That takes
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
        return index < leaf_places_.size() && leaf_places_[index] != kNowhere;
    }

    /// Whether a box lies within the BVH's frame, as each one given to it must.
    bool canHold(const Aabb& box) const;

    /// Changes a leaf where it is, unless it has strayed too far from its siblings.
    bool tryRefit(const Item& item, const Aabb& box);

    /// The BVH must not be worn.
    void insert(const Item& item, const Aabb& box);

    void remove(std::uint32_t index);

    /// Whether it should be built anew, or should be after some more insertions or removals.
    bool isWorn(std::size_t further_edits = 0) const;

    /// Whether the boxes have drawn together so far that the frame no longer tells them apart.
    bool hasShrunk() const;

    std::size_t bytes() const;

private:
    /// A slot of a node: the node's number times kWidth, plus the slot. The root is number 0.
    using Place = std::uint32_t;

    static constexpr Place kNowhere = 0xffffffff;
    static constexpr std::size_t kLinesPerNode = sizeof(Node) / kCacheLine;

    /// What a slot holds.
    struct Member {
        FloatBox box;
        Link link;
        std::uint32_t groups;
    };

    /// What editing needs to know of a node, and queries do not.
    struct Notes {
        std::array<std::uint32_t, kWidth> groups{};
        Place place = kNowhere;

        /// The area up to which refitting may stretch the node.
        float area_limit = 0;
    };

    struct HomeSearch;

    static std::uint32_t numberOf(Link link) { return link.index() / kLinesPerNode; }

    Node& node(std::uint32_t number) { return reinterpret_cast<Node*>(bvh_.block.data())[number]; }

    const Node& node(std::uint32_t number) const {
        return bvh_.node(Link::toNode(number * kLinesPerNode));
    }

    // In editable_tree.cpp: slots, and keeping the boxes above them right.
    Member leafFor(const Item& item, const Aabb& box) const;
    Member memberAt(Place place) const;
    FloatBox boxOfNode(std::uint32_t number) const;
    void put(Place place, const Member& member);
    void vacate(Place place);
    Member summarize(std::uint32_t number);
    void refitUpFrom(std::uint32_t number);
    void allowStretch(std::uint32_t number);

    // In tree_insertion.cpp.
    void findHome(std::uint32_t number, float growth_above, HomeSearch& search) const;
    void addTo(std::uint32_t number, Member member);
    void seat(std::uint32_t number, const Member& member, const FloatBox& bounds);
    Member refill(std::uint32_t number, std::span<const Member> members);
    std::uint32_t newNode();
    static std::size_t splitMembers(std::span<Member> members);

    Bvh bvh_;
    std::vector<Notes> notes_;
    std::vector<Place> leaf_places_;

    /// At least the number of nodes on any path from the root.
    std::size_t depth_ = 0;

    /// How many more insertions and removals the BVH will bear.
    double life_ = 0;

    float built_width_ = 0;
};

}  // namespace kouten::detail
