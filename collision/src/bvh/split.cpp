#include "collision/src/bvh/split.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// More references than this are binned by several threads.
constexpr std::size_t kBinningBlock = 1 << 16;

FloatBox rangeOfMiddles(std::span<const PrimRef> refs) {
    FloatBox range;
    for (const PrimRef& ref : refs) {
        range.include({ref.box().middle(), ref.box().middle()});
    }
    return range;
}

void addToBins(std::span<const PrimRef> refs, const BinGrid& grid, std::array<AxisBins, 3>& bins) {
    for (const PrimRef& ref : refs) {
        const FloatBox box = ref.box();
        const Int4 bin = grid.binsOf(box.middle());
        for (int axis = 0; axis < 3; ++axis) {
            bins[axis].boxes[bin[axis]].include(box);
            ++bins[axis].starts[bin[axis]];
        }
    }
}

void addToBinsInParallel(std::span<const PrimRef> refs, const BinGrid& grid, int threads,
                         std::array<AxisBins, 3>& bins) {
    std::mutex merging;
    forEachBlock(refs.size(), kBinningBlock, threads, [&](std::size_t begin, std::size_t end) {
        std::array<AxisBins, 3> own;
        addToBins(refs.subspan(begin, end - begin), grid, own);

        const std::scoped_lock lock(merging);
        for (int axis = 0; axis < 3; ++axis) {
            for (int bin = 0; bin < kBins; ++bin) {
                bins[axis].boxes[bin].include(own[axis].boxes[bin]);
                bins[axis].starts[bin] += own[axis].starts[bin];
            }
        }
    });
}

}  // namespace

FloatBox boundsOf(std::span<const PrimRef> refs) {
    FloatBox bounds;
    for (const PrimRef& ref : refs) {
        bounds.include(ref.box());
    }
    return bounds;
}

Split cheapestSplit(const BinGrid& grid, const std::array<AxisBins, 3>& bins, std::size_t leaf_size,
                    std::size_t capacity) {
    // A leaf costs the same to test however full it is, so the cost counts whole leaves.
    const int leaf_shift = std::countr_zero(leaf_size);
    const auto cost_of = [&](const Side& side) {
        const auto leaves = static_cast<int>((side.count + leaf_size - 1) >> leaf_shift);
        return leaves == 0 ? kFloatInfinity : side.box.area() * static_cast<float>(leaves);
    };

    Split best{.grid = grid};
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Side, kBins> rights;
        Side right;
        for (int bin = kBins - 1; bin > 0; --bin) {
            right.box.include(bins[axis].boxes[bin]);
            right.count += bins[axis].ends[bin];
            rights[bin] = right;
        }

        Side left;
        for (int bin = 1; bin < kBins; ++bin) {
            left.box.include(bins[axis].boxes[bin - 1]);
            left.count += bins[axis].starts[bin - 1];
            const float cost = cost_of(left) + cost_of(rights[bin]);
            if (cost < best.cost && left.count + rights[bin].count <= capacity) {
                best = {cost, grid, axis, bin, left, rights[bin]};
            }
        }
    }
    return best;
}

Split findObjectSplit(std::span<const PrimRef> refs, std::size_t leaf_size, int threads) {
    const BinGrid grid(rangeOfMiddles(refs));
    std::array<AxisBins, 3> bins;
    if (refs.size() > kBinningBlock) {
        addToBinsInParallel(refs, grid, threads, bins);
    } else {
        addToBins(refs, grid, bins);
    }

    for (AxisBins& axis_bins : bins) {
        axis_bins.ends = axis_bins.starts;
    }
    return cheapestSplit(grid, bins, leaf_size, refs.size());
}

void applyObjectSplit(std::span<PrimRef> refs, const Split& split) {
    // Every reference is swapped, wherever it belongs, which is cheaper than a mispredicted branch.
    const BinGrid grid = split.grid;
    const int axis = split.axis;
    const int first_right_bin = split.bin;

    PrimRef* first_right = refs.data();
    for (PrimRef& slot : refs) {
        const PrimRef ref = slot;
        slot = *first_right;
        *first_right = ref;
        first_right += grid.binsOf(ref.box().middle())[axis] < first_right_bin ? 1 : 0;
    }
}

Split splitInHalf(std::span<PrimRef> refs, const FloatBox& bounds, std::size_t leaf_size) {
    const Float4 size = bounds.max - bounds.min;
    const int wider = size[1] > size[0] ? 1 : 0;
    const int axis = size[2] > size[wider] ? 2 : wider;

    const std::size_t leaves = (refs.size() + leaf_size - 1) / leaf_size;
    const std::span<PrimRef> left = refs.first(leaves / 2 * leaf_size);
    const std::span<PrimRef> right = refs.subspan(left.size());
    std::nth_element(refs.data(), right.data(), refs.data() + refs.size(),
                     [axis](const PrimRef& a, const PrimRef& b) {
                         return a.box().middle()[axis] < b.box().middle()[axis];
                     });
    return {.left = {boundsOf(left), left.size()}, .right = {boundsOf(right), right.size()}};
}

}  // namespace kouten::detail
