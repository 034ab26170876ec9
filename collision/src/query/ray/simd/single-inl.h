// One ray through the BVH.

#if defined(KOUTEN_SINGLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_SINGLE_INL
#undef KOUTEN_SINGLE_INL
#else
#define KOUTEN_SINGLE_INL
#endif

#include "collision/src/query/ray/simd/leaf_step-inl.h"
#include "collision/src/query/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// Opens a node and returns the record to visit next: its nearest child, or else the top of the
/// stack. Reading that child from the node saves waiting for it to pass through the stack.
HWY_INLINE Link descend(const Bvh& bvh, Records records, Link link, const FilterRay& ray,
                        TraversalStack& stack, std::size_t& size) {
    const Node& node = records.node(link);
    LaneValues depths;
    const std::uint32_t met = testChildren(bvh, node, ray, depths);
    if (met == 0) {
        return {stack.links[--size]};
    }

    const std::uint32_t octant = ray.orientation.octant;
    size = pushChosen(&node.children[0].bits, depths.data(), met, octant, stack, size) - 1;
    records.prefetch({stack.links[size - 1]});
    return node.children[kNearestSlots[octant][met]];
}

template <typename Collector>
HWY_INLINE void castSingle(const CastContext& context, const LocalRay& ray,
                           typename Collector::Result& result) {
    const Bvh& bvh = context.model.bvh;
    const Records records = bvh.records();
    FilterRay filter;
    filter.aim(bvh.frame, ray);
    Collector collector;
    collector.start(result, ray, filter.range);

    TraversalStack stack;
    std::size_t size = stack.reset();

    for (Link link = Bvh::root();; link = {stack.links[--size]}) {
        while (link.isNode()) {
            link = descend(bvh, records, link, filter, stack, size);
        }
        if (link.isEnd()) {
            return;
        }

        const Leaf& leaf = records.leaf(link);
        LeafTest test;
        testLeaf(leaf, filter, test);
        if (test.candidates == 0) {
            continue;
        }

        // The first candidate will most likely be measured.
        prefetch(context.model.triangles[leaf.triangles[std::countr_zero(test.candidates)]]);
        offerCandidates(context, leaf, test, ray, filter, collector);
        if (collector.isFinished()) {
            return;
        }
        if constexpr (Collector::kNarrows) {
            size = dropBeyond(filter.range.far, stack, size);
        }
    }
}

inline Link traverseToLeaf(const Bvh& bvh, const FilterRay& ray, std::uint32_t mask,
                           TraversalStack& stack, std::size_t& size) {
    for (;;) {
        const Link link{stack.links[--size]};
        if (stack.depths[size] > ray.range.far) {
            continue;
        }
        if (!link.isNode()) {
            return link;
        }
        const Node& node = bvh.node(link);
        if ((node.groups & mask) == 0) {
            continue;
        }
        LaneValues depths;
        const std::uint32_t met = testChildren(bvh, node, ray, depths);
        size = pushChosen(&node.children[0].bits, depths.data(), met, ray.orientation.octant, stack,
                          size);
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
