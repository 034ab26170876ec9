#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/dealer.h"
#include "collision/src/broadphase/grid/lattice.h"
#include "collision/src/broadphase/grid/swept_cells.h"

namespace kouten::detail::broad {

/// A uniform grid over boxes as they were at one moment. A crowded cell gets a finer grid of its
/// own, which is how clusters and mixed sizes are met.
class Grid {
public:
    /// Each lays the grid out afresh, and appends the pairs among its boxes, in no order.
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

        /// Among the swept cells or the divisions.
        std::uint32_t number = 0;
    };

    struct Division {
        Lattice lattice;
        std::size_t first_cell = 0;
    };

    /// A stretch of `members_`. The stretches of a cell's parts come after its own.
    struct Stretch {
        std::size_t begin = 0;
        std::size_t size = 0;
    };

    void build(std::size_t count, const BoxTable& table, PairList& pairs);
    Cell search(Stretch stretch, std::size_t free_place, const BoxTable& table, PairList& pairs);
    std::optional<Lattice> findDivision(std::span<const Member> members, const BoxTable& table);
    Cell divide(const Lattice& lattice, std::size_t free_place, const BoxTable& table,
                PairList& pairs);

    void findNear(Cell cell, const Aabb& box, Member member, std::vector<Key>& keys) const;
    void listCells(Cell cell, const Aabb& region, std::vector<Aabb>& cells) const;

    Cell root_;
    std::vector<Division> divisions_;
    std::vector<Cell> cells_;
    SweptCells swept_;

    LargeVector<Member> members_;
    Dealer dealer_;
};

}  // namespace kouten::detail::broad
