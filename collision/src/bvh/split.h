#pragma once

// Splitting a set of references in two by the surface area heuristic, tried at the borders of a few
// bins.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "collision/src/bvh/prim_ref.h"
#include "core/src/platform/short_vectors.h"

namespace kouten::detail {

inline constexpr int kBins = 16;

/// Equal bins along each axis of a range.
class BinGrid {
public:
    BinGrid() = default;

    explicit BinGrid(const FloatBox& range) : start_(range.min) {
        constexpr float kThinnestRange = 0x1p-40F;
        const Float4 size = range.max - range.min;
        bins_per_unit_ = size > kThinnestRange ? kBins / greater(size, splat(kThinnestRange)) : 0;
        bins_per_unit_[3] = 0;
    }

    /// In bins from the start of the range.
    Float4 positionOf(Float4 point) const { return (point - start_) * bins_per_unit_; }

    /// For a point within the range.
    Int4 binsOf(Float4 point) const {
        return convertLanes<Int4>(lesser(positionOf(point), splat(kBins - 1)));
    }

    /// Where a bin begins.
    float border(int axis, int bin) const {
        return start_[axis] + static_cast<float>(bin) / bins_per_unit_[axis];
    }

private:
    Float4 start_{};
    Float4 bins_per_unit_{};
};

/// What falls into the bins of one axis. A reference is counted in the bin where it starts and in
/// the bin where it ends.
struct AxisBins {
    std::array<FloatBox, kBins> boxes;
    std::array<std::uint32_t, kBins> starts{};
    std::array<std::uint32_t, kBins> ends{};
};

struct Side {
    FloatBox box;
    std::size_t count = 0;
};

/// The bins below `bin` on `axis` go to the left, and the others to the right.
struct Split {
    /// Each side's area times the leaves that it will fill; infinite if there is no split.
    float cost = kFloatInfinity;

    BinGrid grid;
    int axis = 0;
    int bin = 0;
    Side left;
    Side right;

    bool exists() const { return cost < kFloatInfinity; }
};

/// The cheapest border that leaves something on each side and at most `capacity` references in all.
/// `leaf_size` is a power of two.
Split cheapestSplit(const BinGrid& grid, const std::array<AxisBins, 3>& bins, std::size_t leaf_size,
                    std::size_t capacity);

/// The cheapest way to share out whole references by their centres.
Split findObjectSplit(std::span<const PrimRef> refs, std::size_t leaf_size, int threads);

/// Moves the references of the left side to the front, and returns their number.
std::size_t applyObjectSplit(std::span<PrimRef> refs, const Split& split);

inline constexpr std::size_t kSplitSampleSize = 1024;

/// Finds an object split from a sample of the references, and applies it. Changes nothing and
/// returns nothing if the sample has none.
std::optional<Split> splitBySample(std::span<PrimRef> refs);

/// Splits by count alone, for references that bins cannot tell apart and BVHs that grow too deep.
Split splitInHalf(std::span<PrimRef> refs, const FloatBox& bounds, std::size_t leaf_size);

FloatBox boundsOf(std::span<const PrimRef> refs);

}  // namespace kouten::detail
