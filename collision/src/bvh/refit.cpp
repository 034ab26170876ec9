#include "collision/src/bvh/refit.h"

#include <new>

#include "collision/src/bvh/oriented_boxes.h"
#include "collision/src/bvh/packing.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

constexpr float kMaxCostGrowth = 2;

/// Smaller subtrees are not worth handing to other threads.
constexpr std::size_t kMinParallelBytes = 1 << 20;

class Refitter {
public:
    Refitter(const Bvh& old, std::span<const Triangle> triangles, int threads, Bvh& bvh)
        : old_(old), triangles_(triangles), threads_(threads), bvh_(bvh) {}

    /// Returns the subtree's box. `bytes` is a guess at its size.
    FloatBox refit(Link link, std::size_t bytes) const {
        std::byte* const place = &bvh_.block[link.index() * kCacheLine];
        if (link.isLeaf()) {
            Leaf& leaf = *new (place) Leaf;
            leaf.triangles = old_.leaf(link).triangles;
            return quantizeLeaf(leaf, triangles_, bvh_.frame);
        }

        std::array<Child, kWidth> room;
        std::size_t count = 0;
        for (const Link child : old_.node(link).children) {
            if (!child.isEnd()) {
                room[count++].link = child;
                old_.records().prefetch(child);
                bvh_.records().prefetch(child);
            }
        }
        const auto refit_children = [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index) {
                if (const Link next = room[std::min(index + 1, count - 1)].link; next.isLeaf()) {
                    for (const std::int32_t triangle : old_.leaf(next).triangles) {
                        prefetch(triangles_[std::max(triangle, 0)]);
                    }
                }
                room[index].box = refit(room[index].link, bytes / count);
            }
        };
        if (bytes < kMinParallelBytes) {
            refit_children(0, count);
        } else {
            forEachBlock(count, 1, threads_, refit_children);
        }

        FloatBox box;
        for (const Child& child : std::span(room).first(count)) {
            box.include(child.box);
        }
        new (place) Node(packNode(std::span(room).first(count)));
        return box;
    }

private:
    const Bvh& old_;
    std::span<const Triangle> triangles_;
    int threads_;
    Bvh& bvh_;
};

float areaBelow(const Bvh& bvh, const Node& node) {
    float area = node.areaOfBoxes();
    for (const Link child : node.children) {
        area += child.isNode() ? areaBelow(bvh, bvh.node(child)) : 0;
    }
    return area;
}

}  // namespace

std::optional<Bvh> refitTriangleBvh(const Bvh& old, std::span<const Triangle> triangles,
                                    const BvhFrame& frame, int threads) {
    Bvh bvh{.frame = frame,
            .block = LargeArray<std::byte>(old.block.size()),
            .built_cost = old.built_cost};
    Refitter(old, triangles, threads, bvh).refit(Bvh::root(), old.block.size());
    if (sahCostOf(bvh) > kMaxCostGrowth * old.built_cost) {
        return std::nullopt;
    }
    addOrientedBoxes(bvh, triangles, threads);
    return bvh;
}

float sahCostOf(const Bvh& bvh) {
    const Node& root = bvh.node(Bvh::root());
    return bvh.isEmpty() ? 0 : areaBelow(bvh, root) / root.bounds().area();
}

}  // namespace kouten::detail
