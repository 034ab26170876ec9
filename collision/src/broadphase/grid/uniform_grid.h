#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "collision/src/broadphase/grid/member.h"
#include "collision/src/broadphase/grid/quantizer.h"

namespace kouten::detail::broad {

/// The cells that a box reaches.
struct CellBlock {
    /// The index of the least one.
    std::uint32_t first = 0;

    /// How many there are along each axis.
    std::array<std::uint32_t, 3> lengths{};

    std::uint32_t size() const { return lengths[0] * lengths[1] * lengths[2]; }
};

/// Equal cells over a range. The outermost ones reach on without end, so every box has a cell.
class UniformGrid {
public:
    UniformGrid(const Aabb& range, Int4 counts)
        : range_(range), counts_(counts), quantizer_(range, counts) {}

    /// Cells that suit these boxes, judged from a sample: long along x, which is swept, and a few
    /// boxes wide. There is just one cell if nearly all the boxes overlap.
    static UniformGrid suitedTo(const BoxTable& table, std::span<const Member> members);

    /// Half as many cells along each axis.
    UniformGrid coarsened() const { return {range_, (counts_ + 1) / 2}; }

    std::uint32_t cellCount() const { return counts_[0] * counts_[1] * counts_[2]; }

    CellBlock cellsOf(const Aabb& box) const {
        const auto [first, last] = quantizer_.quantize(box);
        const Int4 lengths = last - first + 1;
        const auto index = [](int value) { return static_cast<std::uint32_t>(value); };
        return {index((first[2] * counts_[1] + first[1]) * counts_[0] + first[0]),
                {index(lengths[0]), index(lengths[1]), index(lengths[2])}};
    }

    /// Calls `visit(index, earlier_axes)` for each cell of a block.
    template <typename Visit>
    void forEachCell(const CellBlock& block, const Visit& visit) const {
        for (std::uint32_t z = 0; z < block.lengths[2]; ++z) {
            for (std::uint32_t y = 0; y < block.lengths[1]; ++y) {
                for (std::uint32_t x = 0; x < block.lengths[0]; ++x) {
                    visit(block.first + (z * counts_[1] + y) * counts_[0] + x,
                          (x > 0 ? 1U : 0) | (y > 0 ? 2U : 0) | (z > 0 ? 4U : 0));
                }
            }
        }
    }

    /// The part of a region that lies in one cell.
    Aabb partOf(const Aabb& region, std::uint32_t index) const;

private:
    Aabb range_;
    Int4 counts_;
    Quantizer quantizer_;
};

}  // namespace kouten::detail::broad
