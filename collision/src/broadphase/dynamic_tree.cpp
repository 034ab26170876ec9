#include "collision/src/broadphase/dynamic_tree.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kouten::detail::broad {
namespace {

/// No child takes a new leaf if it would then have more than 3/4 of its parent's leaves, plus a
/// few. So with the most keys there can be, the tree is at most 64 levels deep, plus a few.
constexpr std::uint32_t kBalanceSlack = 4;
constexpr std::size_t kMaxTreeLevels = 96;

bool isUnbalanced(std::uint32_t child_leaves, std::uint32_t parent_leaves) {
    return child_leaves > parent_leaves - parent_leaves / 4 + kBalanceSlack;
}

/// The sum of a box's sides. Unlike its area, this tells thin boxes apart too.
double perimeterOf(const Aabb& box) {
    const Vec3 size = box.max - box.min;
    return size.x + size.y + size.z;
}

/// What it costs to put a box under a node: first how much that grows, and then how large it is.
std::pair<double, double> insertionCost(const Aabb& node, const Aabb& box) {
    const Vec3 growth = glm::max(node.min - box.min, 0.0) + glm::max(box.max - node.max, 0.0);
    return {growth.x + growth.y + growth.z, perimeterOf(node)};
}

/// On each axis, the widest gap between the boxes that `box_of` gives for a sample of the leaves.
/// A large sample leaves out its outermost box on each side, which may be an outlier.
template <typename BoxOf>
Vec3 widestGapsOf(std::span<const DynamicTree::Leaf> leaves, const BoxOf& box_of) {
    constexpr std::size_t kSampleSize = 16;

    Aabb outermost = emptyBox();
    Aabb second = emptyBox();
    const std::size_t count = std::min(leaves.size(), kSampleSize);
    for (std::size_t i = 0; i < count; ++i) {
        const Aabb box = box_of(leaves[i * leaves.size() / count].box);
        second =
            united(second, {glm::max(outermost.min, box.max), glm::min(outermost.max, box.min)});
        outermost = united(outermost, {box.max, box.min});
    }
    const Aabb& range = count == kSampleSize ? second : outermost;
    return range.max - range.min;
}

/// Orders boxes along an axis, by their centres or by their lengths.
struct LeafOrder {
    int axis = 0;
    bool is_by_length = false;

    double keyOf(const Aabb& box) const {
        return box.max[axis] + (is_by_length ? -box.min[axis] : box.min[axis]);
    }
};

/// By centre, unless the boxes' lengths differ by more than the gaps between them. Then, as for
/// rods that cross, no median split by centre would shrink the nodes.
LeafOrder splitOrderOf(std::span<const DynamicTree::Leaf> leaves) {
    // Fewer leaves than this cannot cost a search much, however they are mixed.
    constexpr std::size_t kMinToSortByLength = 64;

    const auto widest = [](const Vec3& gaps) { return axesByLength(gaps)[0]; };
    const Vec3 gaps = widestGapsOf(leaves, [](const Aabb& box) { return box; });
    if (leaves.size() >= kMinToSortByLength) {
        const Vec3 spreads = widestGapsOf(leaves, [](const Aabb& box) {
            return Aabb{box.max - box.min, box.max - box.min};
        });
        if (spreads[widest(spreads)] > std::abs(gaps[widest(gaps)])) {
            return {widest(spreads), true};
        }
    }
    return {widest(gaps), false};
}

}  // namespace

void DynamicTree::assign(std::span<Leaf> leaves) {
    nodes_.clear();
    nodes_.reserve(2 * leaves.size());
    free_nodes_.clear();
    root_ = leaves.empty() ? kNone : build(leaves, kNone);
}

void DynamicTree::insert(const Leaf& leaf) {
    if (root_ == kNone) {
        Leaf only = leaf;
        assign({&only, 1});
        return;
    }

    Index index = root_;
    while (!nodes_[index].isLeaf()) {
        Node& node = nodes_[index];
        const auto [left, right] = node.children;
        const bool goes_left =
            insertionCost(nodes_[left].box, leaf.box) < insertionCost(nodes_[right].box, leaf.box);
        const Index child = goes_left ? left : right;
        if (isUnbalanced(nodes_[child].leaf_count + 1, node.leaf_count + 1)) {
            break;
        }
        node.box = united(node.box, leaf.box);
        ++node.leaf_count;
        index = child;
    }
    rebuildWith(index, leaf);
}

void DynamicTree::remove(Key key) {
    const Index index = node_of_key_[key];
    const Index parent = nodes_[index].parent;
    free_nodes_.push_back(index);
    if (parent == kNone) {
        root_ = kNone;
        return;
    }

    // The sibling takes the parent's place.
    const auto [left, right] = nodes_[parent].children;
    const Index sibling = left == index ? right : left;
    const Index grandparent = nodes_[parent].parent;
    if (grandparent == kNone) {
        root_ = sibling;
    } else {
        std::ranges::replace(nodes_[grandparent].children, parent, sibling);
    }
    nodes_[sibling].parent = grandparent;
    free_nodes_.push_back(parent);

    for (Index above = grandparent; above != kNone; above = nodes_[above].parent) {
        refit(above);
    }
}

void DynamicTree::findOverlapping(const Aabb& box, std::vector<Key>& keys) const {
    if (root_ == kNone || !boxesOverlap(nodes_[root_].box, box)) {
        return;
    }
    std::array<Index, kMaxTreeLevels> stack;
    stack[0] = root_;
    for (std::size_t count = 1; count > 0;) {
        const Node& node = nodes_[stack[--count]];
        if (node.isLeaf()) {
            keys.push_back(node.key());
            continue;
        }
        for (const Index child : node.children) {
            stack[count] = child;
            count += boxesOverlap(nodes_[child].box, box) ? 1 : 0;
        }
    }
}

std::vector<Aabb> DynamicTree::nodeBoxes() const {
    std::vector<Aabb> boxes;
    std::vector<Index> order(root_ == kNone ? 0 : 1, root_);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node& node = nodes_[order[i]];
        boxes.push_back(node.box);
        if (!node.isLeaf()) {
            order.push_back(node.children[0]);
            order.push_back(node.children[1]);
        }
    }
    return boxes;
}

DynamicTree::Index DynamicTree::newNode() {
    if (free_nodes_.empty()) {
        nodes_.emplace_back();
        return static_cast<Index>(nodes_.size() - 1);
    }
    const Index index = free_nodes_.back();
    free_nodes_.pop_back();
    return index;
}

DynamicTree::Index DynamicTree::build(std::span<Leaf> leaves, Index parent) {
    const Index index = newNode();
    if (leaves.size() == 1) {
        const auto& [box, key] = leaves.front();
        nodes_[index] = {.box = box, .parent = parent, .children = {key, kNone}};
        withRoomFor(key + 1, node_of_key_)[key] = index;
        return index;
    }

    const LeafOrder order = splitOrderOf(leaves);
    const auto half = std::ssize(leaves) / 2;
    std::ranges::nth_element(leaves, leaves.begin() + half, {},
                             [order](const Leaf& leaf) { return order.keyOf(leaf.box); });
    const Index left = build(leaves.first(half), index);
    const Index right = build(leaves.subspan(half), index);
    nodes_[index] = {.parent = parent, .children = {left, right}};
    refit(index);
    return index;
}

void DynamicTree::takeLeaves(Index index, std::vector<Leaf>& leaves) {
    const Node& node = nodes_[index];
    if (node.isLeaf()) {
        leaves.push_back({node.box, node.key()});
    } else {
        takeLeaves(node.children[1], leaves);
        takeLeaves(node.children[0], leaves);
    }
    // Freed last, it is the first to be used again, so the subtree's root keeps its index.
    free_nodes_.push_back(index);
}

void DynamicTree::rebuildWith(Index index, const Leaf& leaf) {
    const Index parent = nodes_[index].parent;
    rebuilt_leaves_.assign(1, leaf);
    takeLeaves(index, rebuilt_leaves_);
    build(rebuilt_leaves_, parent);
}

void DynamicTree::refit(Index index) {
    Node& node = nodes_[index];
    const Node& left = nodes_[node.children[0]];
    const Node& right = nodes_[node.children[1]];
    node.box = united(left.box, right.box);
    node.leaf_count = left.leaf_count + right.leaf_count;
}

}  // namespace kouten::detail::broad
