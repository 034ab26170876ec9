#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::broad {

/// A dynamic AABB tree. It keeps its balance as a scapegoat tree does (Galperin and Rivest, 1993),
/// by rebuilding an unbalanced subtree. Unlike rotations, that also sorts out the boxes that a huge
/// neighbour has drawn into the wrong branch.
///
/// It is in double, unlike DynamicBvh. Float cannot tell apart boxes that lie far from the rest, or
/// any beside a distant outlier, and finding their pairs would take quadratic time.
class DynamicTree {
public:
    struct Leaf {
        Aabb box;
        Key key = 0;
    };

    /// Replaces all leaves. They come back in the tree's order, in which neighbours are close.
    void assign(std::span<Leaf> leaves);

    void insert(const Leaf& leaf);
    void remove(Key key);

    /// Appends the keys of the leaves that overlap a box.
    void findOverlapping(const Aabb& box, std::vector<Key>& keys) const;

    /// The boxes of all nodes, level by level from the root.
    std::vector<Aabb> nodeBoxes() const;

    std::size_t memoryBytes() const {
        return heldBytes(nodes_, free_nodes_, node_of_key_, rebuilt_leaves_);
    }

private:
    using Index = std::uint32_t;
    static constexpr Index kNone = 0xffffffff;

    /// One cache line.
    struct Node {
        Aabb box;
        Index parent = kNone;
        std::uint32_t leaf_count = 1;

        /// A leaf has its key in place of the first.
        std::array<Index, 2> children{};

        bool isLeaf() const { return leaf_count == 1; }

        Key key() const { return children[0]; }
    };

    Index newNode();
    Index build(std::span<Leaf> leaves, Index parent);
    void takeLeaves(Index index, std::vector<Leaf>& leaves);
    void rebuildWith(Index index, const Leaf& leaf);
    void refit(Index index);

    LargeVector<Node> nodes_;
    std::vector<Index> free_nodes_;
    std::vector<Index> node_of_key_;
    Index root_ = kNone;

    /// Those of the subtree that is being rebuilt.
    std::vector<Leaf> rebuilt_leaves_;
};

}  // namespace kouten::detail::broad
