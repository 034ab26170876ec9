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

template <typename Search>
HWY_INLINE void castSingle(const CastSetting& setting, const LocalRay& ray,
                           typename Search::Result& result) {
    const Tree& tree = setting.model.tree;
    checkRay(*ray.world);
    FilterRay filter;
    filter.aim(tree, ray);
    Search search;
    search.start(result, filter.range);

    WalkStack stack;
    stack.reset();
    std::size_t size = stack.size;

    for (Link link = Tree::root(); !link.isEnd(); link = {stack.entries.links[--size]}) {
        if (link.isNode()) {
            size = openNode(tree.node(link), filter, stack.entries, size);
            continue;
        }

        LeafTest test;
        testLeaf(tree.leaf(link), filter, test);
        if (test.candidates == 0) {
            continue;
        }
        offerCandidates(setting, tree.leaf(link), test, ray, filter, search);
        if (search.isFinished()) {
            return;
        }
        if constexpr (Search::kNarrows) {
            size = dropBeyond(filter.range.far, stack.entries, size);
        }
    }
}

inline Link walkToLeaf(const Tree& tree, const FilterRay& ray, WalkStack& stack) {
    for (;;) {
        const Link link = stack.pop();
        if (stack.entries.depths[stack.size] > ray.range.far) {
            continue;
        }
        if (!link.isNode()) {
            return link;
        }
        stack.size = openNode(tree.node(link), ray, stack.entries, stack.size);
    }
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
