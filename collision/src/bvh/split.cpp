#include "collision/src/bvh/split.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// More pieces than this are binned by several threads.
constexpr std::size_t kBinningBlock = 1 << 16;

FloatBox rangeOfMiddles(std::span<const Piece> pieces) {
    FloatBox range;
    for (const Piece& piece : pieces) {
        range.include({piece.box().middle(), piece.box().middle()});
    }
    return range;
}

void addToBins(std::span<const Piece> pieces, const BinGrid& grid, std::array<AxisBins, 3>& bins) {
    for (const Piece& piece : pieces) {
        const FloatBox box = piece.box();
        const Int4 bin = grid.binsOf(box.middle());
        for (int axis = 0; axis < 3; ++axis) {
            bins[axis].boxes[bin[axis]].include(box);
            ++bins[axis].starts[bin[axis]];
        }
    }
}

void addToBinsInParallel(std::span<const Piece> pieces, const BinGrid& grid, int threads,
                         std::array<AxisBins, 3>& bins) {
    std::mutex merging;
    forEachBlock(pieces.size(), kBinningBlock, threads, [&](std::size_t begin, std::size_t end) {
        std::array<AxisBins, 3> own;
        addToBins(pieces.subspan(begin, end - begin), grid, own);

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

FloatBox boundsOf(std::span<const Piece> pieces) {
    FloatBox bounds;
    for (const Piece& piece : pieces) {
        bounds.include(piece.box());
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

Split findObjectSplit(std::span<const Piece> pieces, std::size_t leaf_size, int threads) {
    const BinGrid grid(rangeOfMiddles(pieces));
    std::array<AxisBins, 3> bins;
    if (pieces.size() > kBinningBlock) {
        addToBinsInParallel(pieces, grid, threads, bins);
    } else {
        addToBins(pieces, grid, bins);
    }

    for (AxisBins& axis_bins : bins) {
        axis_bins.ends = axis_bins.starts;
    }
    return cheapestSplit(grid, bins, leaf_size, pieces.size());
}

void applyObjectSplit(std::span<Piece> pieces, const Split& split) {
    // Every piece is swapped, wherever it belongs, which is cheaper than a mispredicted branch.
    const BinGrid grid = split.grid;
    const int axis = split.axis;
    const int first_right_bin = split.bin;

    Piece* first_right = pieces.data();
    for (Piece& slot : pieces) {
        const Piece piece = slot;
        slot = *first_right;
        *first_right = piece;
        first_right += grid.binsOf(piece.box().middle())[axis] < first_right_bin ? 1 : 0;
    }
}

Split splitInHalf(std::span<Piece> pieces, const FloatBox& bounds, std::size_t leaf_size) {
    const Float4 size = bounds.max - bounds.min;
    const int wider = size[1] > size[0] ? 1 : 0;
    const int axis = size[2] > size[wider] ? 2 : wider;

    const std::size_t leaves = (pieces.size() + leaf_size - 1) / leaf_size;
    const std::span<Piece> left = pieces.first(leaves / 2 * leaf_size);
    const std::span<Piece> right = pieces.subspan(left.size());
    std::nth_element(pieces.data(), right.data(), pieces.data() + pieces.size(),
                     [axis](const Piece& a, const Piece& b) {
                         return a.box().middle()[axis] < b.box().middle()[axis];
                     });
    return {.left = {boundsOf(left), left.size()}, .right = {boundsOf(right), right.size()}};
}

}  // namespace kouten::detail
