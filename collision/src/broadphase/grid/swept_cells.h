#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/cell_kernels.h"

namespace kouten::detail::broad {

/// The cells of a grid that are not divided further. Each is sorted along x and swept for pairs,
/// and then kept, to be searched for single boxes.
class SweptCells {
public:
    void clear();

    /// Measures the boxes of a cell. Returns how many pairs of them its sweep would test.
    std::size_t prepare(const BoxTable& table, std::span<const Member> members);

    /// Sweeps the cell that was last prepared, and appends its pairs. Returns its number.
    /// The `upcoming` members are those that will be needed next.
    std::uint32_t sweep(const BoxTable& table, std::span<const Member> members,
                        std::span<const Member> upcoming, PairList& pairs);

    /// Appends the keys of the boxes that a cell might report as a pair with one more.
    void scan(std::uint32_t cell, const Aabb& box, Member member, std::vector<Key>& keys) const;

    std::size_t memoryBytes() const {
        return heldBytes(cells_, values_, keys_, steps_, bucket_ends_, places_, sweep_ends_);
    }

private:
    struct Cell {
        Quantizer quantizer;
        std::size_t first_value = 0;
        std::size_t first_key = 0;
        std::size_t size = 0;
    };

    CellRows rowsOf(const Cell& cell) const {
        return {&values_[cell.first_value], {&keys_[cell.first_key], cell.size}};
    }

    std::vector<Cell> cells_;
    LargeVector<std::int16_t> values_;
    LargeVector<Key> keys_;

    /// The cell that is prepared, or else just where it will go.
    Cell next_;

    /// Its boxes are sorted only by bucket, which is the first step along x less its low bits.
    std::vector<std::uint32_t> bucket_ends_;

    /// For each of its members, the steps, and the place in the sorted order.
    std::vector<QuantizedBox> steps_;
    std::vector<std::uint32_t> places_;

    /// For each place, the end of the last bucket that its box reaches.
    std::vector<std::uint32_t> sweep_ends_;
};

}  // namespace kouten::detail::broad
