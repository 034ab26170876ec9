#include "collision/src/bvh/binary_bvh.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// Smaller subtrees are not worth handing to another thread.
constexpr std::size_t kMinParallelRefs = 4096;

/// Spatial splits are tried where an object split's sides overlap by this share of their parent.
constexpr float kMinOverlap = 0.01F;

/// The references of a subtree, at the front of the room that it may fill.
struct Subset {
    std::span<PrimRef> room;
    std::size_t count;
    FloatBox bounds;

    std::span<PrimRef> refs() const { return room.first(count); }
};

class BinaryBuilder {
public:
    BinaryBuilder(LargeArray<BinaryNode>& nodes, const BinaryBvhOptions& options)
        : nodes_(nodes), options_(options) {}

    void build(std::uint32_t index, const Subset& subset, std::size_t depth) {
        BinaryNode& node = nodes_[index];
        node = {.box = subset.bounds};
        if (subset.count <= options_.leaf_size) {
            node.refs = subset.room.data();
            node.ref_count = static_cast<std::uint32_t>(subset.count);
            return;
        }

        const std::array<Subset, 2> sides = shareRoom(subset, split(subset, depth));
        node.left = node_count_.fetch_add(2, std::memory_order_relaxed);
        const auto build_sides = [&](std::size_t first, std::size_t end) {
            for (std::size_t side = first; side < end; ++side) {
                build(node.left + static_cast<std::uint32_t>(side), sides[side], depth + 1);
            }
        };
        if (subset.count < kMinParallelRefs) {
            build_sides(0, 2);
        } else {
            forEachBlock(2, 1, options_.threads, build_sides);
        }
        priceCollapse(node);
    }

private:
    /// Reorders the references, so that the left side comes first and the right side straight
    /// after.
    Split split(const Subset& subset, std::size_t depth) const {
        const std::span<PrimRef> refs = subset.refs();

        // Halving from here on still ends within the depth that a traversal's stack allows.
        if (depth + std::bit_width(subset.count) >= kMaxDepth) {
            return splitInHalf(refs, subset.bounds, options_.leaf_size);
        }

        const Split by_object = findObjectSplit(refs, options_.leaf_size, options_.threads);
        if (const std::optional<Split> by_space = trySpatialSplit(subset, by_object)) {
            return *by_space;
        }
        if (!by_object.exists()) {
            return splitInHalf(refs, subset.bounds, options_.leaf_size);
        }
        applyObjectSplit(refs, by_object);
        return by_object;
    }

    std::optional<Split> trySpatialSplit(const Subset& subset, const Split& by_object) const {
        if (options_.splitter == nullptr || subset.room.size() == subset.count) {
            return std::nullopt;
        }
        const FloatBox overlap = by_object.left.box.clippedTo(by_object.right.box);
        if (overlap.isEmpty() || overlap.area() < std::max(kMinOverlap * subset.bounds.area(),
                                                           options_.min_overlap_area)) {
            return std::nullopt;
        }

        const Split by_space =
            options_.splitter->find(subset.refs(), subset.bounds, subset.room.size());
        if (by_space.cost >= by_object.cost) {
            return std::nullopt;
        }
        return options_.splitter->apply(subset.room, subset.count, by_space);
    }

    /// Gives each side spare room in proportion to its references' area, as large ones gain from
    /// cuts.
    static std::array<Subset, 2> shareRoom(const Subset& subset, const Split& split) {
        const std::span<PrimRef> left = subset.room.first(split.left.count);
        const std::span<PrimRef> right = subset.room.subspan(left.size(), split.right.count);
        const std::size_t spare = subset.room.size() - left.size() - right.size();

        std::size_t left_spare = 0;
        if (spare > 0) {
            const double left_area = totalArea(left);
            const double share = left_area / (left_area + totalArea(right));
            left_spare = static_cast<std::size_t>(share * static_cast<double>(spare));
            std::copy_backward(right.begin(), right.end(),
                               right.data() + right.size() + left_spare);
        }

        const std::size_t border = left.size() + left_spare;
        return {Subset{subset.room.first(border), left.size(), split.left.box},
                Subset{subset.room.subspan(border), right.size(), split.right.box}};
    }

    static double totalArea(std::span<const PrimRef> refs) {
        double total = std::numeric_limits<double>::min();
        for (const PrimRef& ref : refs) {
            total += ref.box().area();
        }
        return total;
    }

    void priceCollapse(BinaryNode& node) const {
        const BinaryNode& left = nodes_[node.left];
        const BinaryNode& right = nodes_[node.left + 1];

        const float as_own_node = node.box.area() + shareSlots(left, right, kWidth).cost;
        node.collapse_costs[0] = as_own_node;
        for (std::size_t slots = 2; slots < kWidth; ++slots) {
            node.collapse_costs[slots - 1] =
                std::min(as_own_node, shareSlots(left, right, slots).cost);
        }
    }

    LargeArray<BinaryNode>& nodes_;
    BinaryBvhOptions options_;
    std::atomic<std::uint32_t> node_count_ = 1;
};

}  // namespace

SlotShare shareSlots(const BinaryNode& left, const BinaryNode& right, std::size_t slots) {
    SlotShare best{kFloatInfinity, 1};
    for (std::size_t left_slots = 1; left_slots < slots; ++left_slots) {
        const float cost =
            left.collapse_costs[left_slots - 1] + right.collapse_costs[slots - left_slots - 1];
        best.left_slots = cost < best.cost ? left_slots : best.left_slots;
        best.cost = std::min(best.cost, cost);
    }
    return best;
}

LargeArray<BinaryNode> buildBinaryBvh(std::span<PrimRef> room, std::size_t count,
                                      const BinaryBvhOptions& options) {
    // Room for the worst case, a leaf for every reference. The pages that stay unused are never
    // mapped.
    LargeArray<BinaryNode> nodes(2 * room.size());
    if (count > 0) {
        BinaryBuilder(nodes, options).build(0, {room, count, boundsOf(room.first(count))}, 0);
    }
    return nodes;
}

}  // namespace kouten::detail
