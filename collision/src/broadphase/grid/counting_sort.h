#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/broadphase/block_sort.h"
#include "collision/src/broadphase/grid/uniform_grid.h"

namespace kouten::detail::broad {

/// A counting sort of boxes into the cells of a uniform grid. Its result does not depend on the
/// thread count.
class CountingSort {
public:
    /// Finds the cells of each box. Returns false if the boxes reach too many cells each.
    bool tryCounting(const BoxTable& table, std::span<const Member> members,
                     const UniformGrid& grid, int threads);

    /// How many boxes reach each cell of the grid that was last tried.
    std::span<const std::uint32_t> populations() const { return sort_.populations(); }

    /// The sum of the populations.
    std::size_t total() const { return total_; }

    /// Writes the members of one cell after another. It can be called once for each count.
    void scatter(Member* members);

    std::size_t memoryBytes() const {
        return heldBytes(entries_, straddlers_, blocks_) + sort_.memoryBytes();
    }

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

    /// Of the members that one thread takes at a time, those that need further entries.
    struct Block {
        std::span<const Straddler> straddlers;
        std::size_t further_entries = 0;
        std::size_t first_further_entry = 0;
    };

    Block enterFirstCells(const BoxTable& table, std::span<const Member> members,
                          const UniformGrid& grid, std::size_t offset);
    void enterFurtherCells(const Block& block, const UniformGrid& grid);

    std::span<const CellEntry> entries() const { return {entries_.data(), total_}; }

    /// The first cell of each box, and then the further cells of the straddlers.
    LargeVector<CellEntry> entries_;
    std::size_t total_ = 0;

    LargeVector<Straddler> straddlers_;
    std::vector<Block> blocks_;
    BlockSort sort_;
};

}  // namespace kouten::detail::broad
