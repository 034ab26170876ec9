#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/counting_sort.h"
#include "collision/src/broadphase/grid/swept_cells.h"
#include "collision/src/broadphase/grid/uniform_grid.h"

namespace kouten::detail::broad {

/// A uniform grid over boxes as they were at one moment. A crowded cell gets a finer grid of its
/// own, which copes with clusters and mixed sizes. Its cells do not depend on the thread count.
class Grid {
public:
    /// It is built on at most so many threads.
    explicit Grid(int threads = 1) : threads_(threads) {}

    /// Its cells point back to it.
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;

    /// Each rebuilds the grid, and appends the pairs among its boxes, in no order.
    void buildForAll(const BoxTable& table, PairList& pairs);
    void buildFor(std::span<const Key> keys, const BoxTable& table, PairList& pairs);

    /// Appends the keys of the boxes that met this one, and a few that were close, each once.
    void findNear(const Aabb& box, std::vector<Key>& keys) const;

    /// Appends the occupied cells, cut to a region.
    void listCells(const Aabb& region, std::vector<Aabb>& cells) const;

    std::size_t memoryBytes() const;

private:
    struct Cell {
        enum class Kind { Empty, Swept, Divided };

        Kind kind = Kind::Empty;

        /// Among the swept cells or the subgrids of the owner, which is this grid or a branch.
        std::uint32_t number = 0;
        const Grid* owner = nullptr;
    };

    struct Subgrid {
        UniformGrid grid;
        std::size_t first_cell = 0;
    };

    /// A range of `members_`. The ranges of a cell's parts come after its own.
    struct MemberRange {
        std::size_t begin = 0;
        std::size_t size = 0;
    };

    bool isShared(std::size_t count) const;
    void clear();
    void build(std::size_t count, const BoxTable& table, PairList& pairs);
    Cell search(MemberRange range, std::size_t free_offset, const BoxTable& table, PairList& pairs);
    std::optional<UniformGrid> chooseSubgrid(std::span<const Member> members,
                                             const BoxTable& table);
    Cell divide(const UniformGrid& grid, std::size_t free_offset, const BoxTable& table,
                PairList& pairs);
    void searchInBranches(std::span<const Member> members,
                          std::span<const std::uint32_t> populations, const BoxTable& table,
                          Cell* cells, PairList& pairs);
    void buildBranch(std::span<const Member> members, std::span<const std::uint32_t> populations,
                     const BoxTable& table, Cell* cells);

    static void findNear(Cell cell, const Aabb& box, Member member, std::vector<Key>& keys);
    static void listCells(Cell cell, const Aabb& region, std::vector<Aabb>& cells);

    int threads_;
    Cell root_;
    std::vector<Subgrid> subgrids_;
    std::vector<Cell> cells_;
    SweptCells swept_;

    LargeVector<Member> members_;
    CountingSort counting_sort_;

    /// Each holds a run of the cells of a large subgrid, and is built by one thread. Those from
    /// `branches_in_use_` on are kept only for their memory.
    std::vector<std::unique_ptr<Grid>> branches_;
    std::size_t branches_in_use_ = 0;

    /// If this grid is a branch: what it found, and the most boxes that it was ever given.
    PairList branch_pairs_;
    std::size_t longest_run_ = 0;
};

}  // namespace kouten::detail::broad
