// One ray through the tree.

#if defined(KOUTEN_SINGLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_SINGLE_INL
#undef KOUTEN_SINGLE_INL
#else
#define KOUTEN_SINGLE_INL
#endif

#include "collision/src/ray/simd/leaf_step-inl.h"
#include "collision/src/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// Opens a node and returns the record to visit next: its nearest child, or else the top of the
/// stack. Reading that child from the node saves waiting for it to pass through the stack.
HWY_INLINE Link descend(const Node& node, const FilterRay& ray, WalkStack& stack,
                        std::size_t& size) {
    const std::uint32_t top = stack.links[size - 1];
    LaneValues depths;
    const std::uint32_t met = testBoxes(node, ray, depths);
    if (BR>=1 && met == 0) { --size; return {top}; }
 if (BR==2 && (met & (met-1)) == 0) return node.children[std::countr_zero(met)];
 const std::uint32_t nearest = node.children[kNearestSlots[ray.orientation.octant][met]].bits;
    size = pushChosen(&node.children[0].bits, depths.data(), met, ray.orientation.octant, stack, size) - 1;
    return {__builtin_expect_with_probability(met != 0, 1, 0.5) ? nearest : top};
}

template <typename Search>
HWY_INLINE void castSingle(const CastSetting& setting, const LocalRay& ray,
                           typename Search::Result& result) {
    const Tree& tree = setting.model.tree;
    const Records records = tree.records();
    FilterRay filter;
    filter.aim(tree.frame, ray);
    Search search;
    search.start(result, filter.range);

    WalkStack stack;
    std::size_t size = stack.reset();

    for (Link link = Tree::root();; link = {stack.links[--size]}) {
        while (link.isNode()) {
            link = descend(records.node(link), filter, stack, size);
            if (SPF) records.prefetch({stack.links[size - 1 + (size == 0)]});
        }
        if (link.isEnd()) {
            return;
        }

        LeafTest test;
        testLeaf(records.leaf(link), filter, test);
        if (test.candidates == 0) {
            continue;
        }
        prefetch(setting.model
                     .triangles[records.leaf(link).triangles[std::countr_zero(test.candidates)]]);
        offerCandidates(setting, records.leaf(link), test, ray, filter, search);
        if (search.isFinished()) {
            return;
        }
        if constexpr (Search::kNarrows) {
            size = dropBeyond(filter.range.far, stack, size);
        }
    }
}

inline Link walkToLeaf(const Tree& tree, const FilterRay& ray, WalkStack& stack,
                       std::size_t& size) {
    for (;;) {
        const Link link{stack.links[--size]};
        if (stack.depths[size] > ray.range.far) {
            continue;
        }
        if (!link.isNode()) {
            return link;
        }
        const Node& node = tree.node(link);
        LaneValues depths;
        const std::uint32_t met = testBoxes(node, ray, depths);
        size = pushChosen(&node.children[0].bits, depths.data(), met, ray.orientation.octant, stack, size);
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
