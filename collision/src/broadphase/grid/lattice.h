#pragma once

#include <cstdint>
#include <span>

#include "collision/src/broadphase/grid/member.h"
#include "collision/src/broadphase/grid/ruler.h"

namespace kouten::detail::broad {

/// Equal cells over a range. The outermost ones reach on without end, so every box has a cell.
class Lattice {
public:
    Lattice(const Aabb& range, Int4 counts)
        : range_(range), counts_(counts), ruler_(range, counts) {}

    /// Cells that suit these boxes, judged from a sample: long along x, which is swept, and a few
    /// boxes wide. There is just one cell if nearly all the boxes overlap.
    static Lattice suitedTo(const BoxTable& table, std::span<const Member> members);

    /// Half as many cells along each axis.
    Lattice coarsened() const { return {range_, (counts_ + 1) / 2}; }

    std::uint32_t cellCount() const { return counts_[0] * counts_[1] * counts_[2]; }

    StepBox cellsOf(const Aabb& box) const { return ruler_.stepsOf(box); }

    std::uint32_t indexOf(Int4 cell) const {
        return (cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0];
    }

    /// Calls `visit(index, earlier_axes)` for each of a box's cells.
    template <typename Visit>
    void forEachCell(const StepBox& cells, const Visit& visit) const {
        const auto& [first, last] = cells;
        for (int z = first[2]; z <= last[2]; ++z) {
            for (int y = first[1]; y <= last[1]; ++y) {
                for (int x = first[0]; x <= last[0]; ++x) {
                    visit(indexOf(Int4{x, y, z, 0}), (x > first[0] ? 1U : 0) |
                                                         (y > first[1] ? 2U : 0) |
                                                         (z > first[2] ? 4U : 0));
                }
            }
        }
    }

    /// The part of a region that lies in one cell.
    Aabb partOf(const Aabb& region, std::uint32_t index) const;

private:
    Aabb range_;
    Int4 counts_;
    Ruler ruler_;
};

}  // namespace kouten::detail::broad
