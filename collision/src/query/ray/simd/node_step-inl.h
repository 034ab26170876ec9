// One step down the BVH: a ray against a node's eight boxes, without a branch.

#if defined(KOUTEN_NODE_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_NODE_STEP_INL
#undef KOUTEN_NODE_STEP_INL
#else
#define KOUTEN_NODE_STEP_INL
#endif

#include <bit>
#include <cstring>

#include "collision/src/query/ray/filter_ray.h"
#include "collision/src/query/ray/simd/lanes-inl.h"
#include "collision/src/query/ray/traversal_stack.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

inline constexpr std::uint32_t kAllSlots = (1U << kWidth) - 1;

HWY_INLINE auto asInts(Floats values) {
    return hn::BitCast(kInts, values);
}

/// The depths at which a ray enters and leaves the slabs of one axis.
struct SlabDepths {
    Floats near;
    Floats far;
};

HWY_INLINE SlabDepths crossSlabs(const ChildBoxes& node, std::size_t first, const FilterRay& ray,
                                 int axis) {
    const auto row = [&](std::size_t offset) HWY_ATTR {
        const auto* planes = reinterpret_cast<const std::byte*>(&node.planes);
        return load(reinterpret_cast<const float*>(planes + offset) + first);
    };
    const Floats inverse = all(ray.inverse[axis]);
    return {hn::MulAdd(row(ray.orientation.near_rows[axis]), inverse, all(ray.near_offset[axis])),
            hn::MulAdd(row(ray.orientation.far_rows[axis]), inverse, all(ray.far_offset[axis]))};
}

/// A bit for each child whose box the ray meets within its range. `depths` gets where it enters.
HWY_INLINE std::uint32_t testBoxes(const ChildBoxes& node, const FilterRay& ray,
                                   LaneValues& depths) {
    std::uint32_t missed = 0;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        const SlabDepths x = crossSlabs(node, first, ray, 0);
        const SlabDepths y = crossSlabs(node, first, ray, 1);
        const SlabDepths z = crossSlabs(node, first, ray, 2);

        // Floats that are not negative order like their bits, and integers compare sooner. The
        // range's start is not negative, so a negative `near` loses and a negative `far` misses.
        const auto near = hn::Max(hn::Max(asInts(x.near), asInts(y.near)),
                                  hn::Max(asInts(z.near), asInts(all(ray.range.near))));
        const auto far = hn::Min(hn::Min(asInts(x.far), asInts(y.far)),
                                 hn::Min(asInts(z.far), asInts(all(ray.range.far))));
        store(hn::BitCast(kFloats, near), &depths[first]);
        missed |= bitsOf(kInts, near > far) << first;
    }
    return missed ^ kAllSlots;
}

HWY_NOINLINE inline std::uint32_t testOrientedBoxes(const OrientedBoxes& boxes,
                                                    const FilterRay& ray) {
    LaneValues depths;
    return testBoxes(boxes, ray.rotatedInto(boxes), depths);
}

/// testBoxes, for both kinds of box that a node may have.
HWY_INLINE std::uint32_t testChildren(const Bvh& bvh, const Node& node, const FilterRay& ray,
                                      LaneValues& depths) {
    const std::uint32_t met = testBoxes(node, ray, depths);
    if (node.oriented_number != 0) [[unlikely]] {
        return met & testOrientedBoxes(*bvh.orientedBoxesOf(node), ray);
    }
    return met;
}

/// Writes the chosen ones of eight entries at `size`, in the order for the octant, and returns the
/// new size. The entries may themselves lie in the stack, at or above `size`.
/// A traversal that never narrows its range has no use for the depths.
template <bool kKeepsDepths = true>
HWY_INLINE std::size_t pushChosen(const std::uint32_t* links, const float* depths,
                                  std::uint32_t chosen, std::uint32_t octant, TraversalStack& stack,
                                  std::size_t size) {
    const std::uint32_t order = kPushOrders[octant][chosen];
    const auto count = static_cast<std::size_t>(hwy::PopCount(chosen));

#if HWY_CAP_GE256
    // All eight lanes are permuted and stored; those past the count are never read. The permute
    // looks only at an index's low three bits, so the shifted order needs no mask.
    alignas(32) static constexpr std::array<std::uint32_t, kWidth> kShifts{0,  4,  8,  12,
                                                                           16, 20, 24, 28};
    const auto slots = hn::Set(kWords, order) >> hn::Load(kWords, kShifts.data());
    const auto moved_links = hn::TableLookupLanes(hn::LoadU(kWords, links), {slots.raw});
    hn::StoreU(moved_links, kWords, &stack.links[size]);
    if constexpr (kKeepsDepths) {
        store(hn::TableLookupLanes(load(depths), {slots.raw}), &stack.depths[size]);
    }
#else
    for (std::size_t rank = 0; rank < count; ++rank) {
        const std::uint32_t slot = (order >> (4 * rank)) % kWidth;
        stack.links[size + rank] = links[slot];
        stack.depths[size + rank] = depths[slot];
    }
#endif
    return size + count;
}

/// Drops the entries that begin beyond a depth, and returns the stack's new size. Doing this after
/// each hit spares every pop a test that would be hard to predict.
HWY_INLINE std::size_t dropBeyond(float depth, TraversalStack& stack, std::size_t size) {
    std::size_t kept = 0;
    for (std::size_t group = 0; group < size; group += kWidth) {
        std::uint32_t keep = 0;
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            keep |= bitsOf(load(&stack.depths[group + first]) <= all(depth)) << first;
        }
        keep &= (1U << std::min(size - group, kWidth)) - 1;
        kept = pushChosen(&stack.links[group], &stack.depths[group], keep, kOwnOrder, stack, kept);
    }
    return kept;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
