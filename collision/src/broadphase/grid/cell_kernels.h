#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "collision/src/broadphase/grid/member.h"
#include "collision/src/broadphase/grid/quantizer.h"
#include "collision/src/broadphase/pair_list.h"

namespace kouten::detail::broad {

/// A box in a cell, in 15-bit steps. It is a filter: what it leaves uncertain is tested in double.
struct CoarseBox {
    enum Field { EarlierAxes, LastX, LastY, LastZ, FirstZ, FirstY, FirstX, FieldCount };

    /// One more than the last step, so that a box that begins here meets no other.
    static constexpr std::int16_t kSteps = std::numeric_limits<std::int16_t>::max();

    static CoarseBox from(const QuantizedBox& steps, Member member) {
        const auto narrow = [](auto value) { return static_cast<std::int16_t>(value); };
        const auto& [first, last] = steps;
        return {{narrow(member.earlierAxes()), narrow(last[0]), narrow(last[1]), narrow(last[2]),
                 narrow(first[2]), narrow(first[1]), narrow(first[0])}};
    }

    /// A step smaller on each side. A lesser step proves a lesser coordinate, so what meets that
    /// box is sure to meet the true one.
    CoarseBox shrunk() const {
        CoarseBox box = *this;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            ++box.fields[FirstX - axis];
            --box.fields[LastX + axis];
        }
        return box;
    }

    std::array<std::int16_t, FieldCount> fields;
};

/// The coarse boxes of a cell, with one row for each field, so that many are tested at once.
struct CellRows {
    /// The boxes in one test. The last row, FirstX, is followed by this many times kSteps.
    static constexpr std::size_t kTestWidth = 32;

    const std::int16_t* values = nullptr;
    std::span<const Key> keys;

    const std::int16_t* row(std::size_t field) const { return values + field * keys.size(); }

    CoarseBox box(std::size_t index) const {
        CoarseBox found;
        for (std::size_t field = 0; field < CoarseBox::FieldCount; ++field) {
            found.fields[field] = row(field)[index];
        }
        return found;
    }
};

/// Appends the pairs that a cell reports. Box i is tested against those from i + 1 to `ends[i]`.
/// Meanwhile the boxes of the `upcoming` members are fetched, for the next cell.
void sweepRows(const BoxTable& table, const CellRows& rows, const std::uint32_t* ends,
               std::span<const Member> upcoming, PairList& pairs);

/// Appends the keys of the boxes that the cell might report as a pair with one more.
void scanRows(const CellRows& rows, const CoarseBox& box, std::vector<Key>& keys);

}  // namespace kouten::detail::broad
