#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/lattice.h"

namespace kouten::detail::broad {

/// Deals boxes out to the cells of a lattice, by a counting sort.
class Dealer {
public:
    /// Finds the cells of each box. Returns false if the boxes reach too many cells each.
    bool tryLattice(const BoxTable& table, std::span<const Member> members, const Lattice& lattice);

    /// How many boxes reach each cell of the lattice that was last tried.
    std::span<const std::uint32_t> populations() const { return populations_; }

    /// The sum of the populations.
    std::size_t total() const { return total_; }

    /// Writes the members of one cell after another. It uses the populations up.
    void deal(Member* members);

    std::size_t memoryBytes() const { return heldBytes(cards_, straddlers_, populations_); }

private:
    struct Card {
        std::uint32_t cell = 0;
        Member member;
    };

    /// A box that reaches more than one cell.
    struct Straddler {
        CellBlock cells;
        Member member;
    };

    LargeVector<Card> cards_;
    std::size_t total_ = 0;

    LargeVector<Straddler> straddlers_;
    std::vector<std::uint32_t> populations_;
};

}  // namespace kouten::detail::broad
