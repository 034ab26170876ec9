#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/uniform_grid.h"

namespace kouten::detail::broad {

/// A counting sort of boxes into the cells of a uniform grid.
class CountingSort {
public:
    /// Finds the cells of each box. Returns false if the boxes reach too many cells each.
    bool tryCounting(const BoxTable& table, std::span<const Member> members,
                     const UniformGrid& grid);

    /// How many boxes reach each cell of the grid that was last tried.
    std::span<const std::uint32_t> populations() const { return populations_; }

    /// The sum of the populations.
    std::size_t total() const { return total_; }

    /// Writes the members of one cell after another. That overwrites the populations.
    void scatter(Member* members);

    std::size_t memoryBytes() const { return heldBytes(entries_, straddlers_, populations_); }

private:
    struct CellEntry {
        std::uint32_t cell = 0;
        Member member;
    };

    /// A box that reaches more than one cell.
    struct Straddler {
        CellBlock cells;
        Member member;
    };

    LargeVector<CellEntry> entries_;
    std::size_t total_ = 0;

    LargeVector<Straddler> straddlers_;
    std::vector<std::uint32_t> populations_;
};

}  // namespace kouten::detail::broad
