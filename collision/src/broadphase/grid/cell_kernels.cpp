// Compiled once for each instruction set, among which one is chosen at run time.

#include "collision/src/broadphase/grid/cell_kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/broadphase/grid/cell_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::broad::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int16_t, 16> kShorts;
constexpr std::size_t kLanes = hn::MaxLanes(kShorts);

/// A bit for each box of a vector, from `first` on, that is apart from the given one or is left to
/// another cell.
HWY_INLINE std::uint32_t boxesRuledOut(const CellRows& rows, std::size_t first,
                                       const CoarseBox& box) {
    using enum CoarseBox::Field;

    auto apart = hn::Gt(hn::And(hn::LoadU(kShorts, rows.row(EarlierAxes) + first),
                                hn::Set(kShorts, box.fields[EarlierAxes])),
                        hn::Zero(kShorts));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto their_first = hn::LoadU(kShorts, rows.row(FirstX - axis) + first);
        const auto their_last = hn::LoadU(kShorts, rows.row(LastX + axis) + first);
        const auto own_first = hn::Set(kShorts, box.fields[FirstX - axis]);
        const auto own_last = hn::Set(kShorts, box.fields[LastX + axis]);
        apart = hn::Or(apart, hn::Or(hn::Gt(their_first, own_last), hn::Gt(own_first, their_last)));
    }

    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kShorts, apart, bytes.data());
    return bytes[0] | bytes[1] << 8;
}

/// A bit for each box of a test, from `first` on, that might make a pair with the given one here.
HWY_INLINE std::uint32_t meetingBoxes(const CellRows& rows, std::size_t first,
                                      const CoarseBox& box) {
    std::uint32_t ruled_out = 0;
    for (std::size_t lane = 0; lane < CellRows::kTestWidth; lane += kLanes) {
        ruled_out |= boxesRuledOut(rows, first + lane, box) << lane;
    }
    return ~ruled_out;
}

/// 1 if any bit is set. GCC turns a comparison here into a branch, which is often mispredicted.
HWY_INLINE std::size_t oneIfAny(std::uint32_t bits) {
    return (std::uint64_t{bits} + 0xffffffff) >> 32;
}

/// Gathers what the coarse tests let through, to test it exactly in long loops without branches.
class Suspects {
public:
    Suspects(const BoxTable& table, const Key* keys, PairList& pairs)
        : table_(table), keys_(keys), pairs_(pairs) {}

    /// A box and, as bits, some of the boxes from `first` on.
    struct Group {
        Key key;
        std::uint32_t first;
        std::uint32_t bits;
    };

    static constexpr std::size_t kCapacity = 256;

    Group& operator[](std::size_t index) { return groups_[index]; }

    /// Lists the pairs of a group whose boxes are sure to meet, which leaves only their filters.
    HWY_NOINLINE void accept(Group group) {
        std::size_t found = 0;
        for (std::uint32_t bits = group.bits; bits != 0; bits &= bits - 1) {
            const Key other = keys_[group.first + std::countr_zero(bits)];
            found_[found] = orderedPair(group.key, other);
            found += table_.admitEachOther(group.key, other) ? 1 : 0;
        }
        pairs_.insert(pairs_.end(), found_.begin(), found_.begin() + found);
    }

    /// Each round takes one box from each group, and keeps the groups that have more.
    void test(std::size_t count) {
        while (count > 0) {
            std::size_t kept = 0;
            std::size_t found = 0;
            for (const auto [key, first, bits] : std::span(groups_.data(), count)) {
                const Key other = keys_[first + std::countr_zero(bits)];
                found_[found] = orderedPair(key, other);
                found += table_.isPair(key, other) ? 1 : 0;

                const std::uint32_t others = bits & (bits - 1);
                groups_[kept] = {key, first, others};
                kept += oneIfAny(others);
            }
            pairs_.insert(pairs_.end(), found_.begin(), found_.begin() + found);
            count = kept;
        }
    }

private:
    const BoxTable& table_;
    const Key* keys_;
    PairList& pairs_;
    std::array<Group, kCapacity> groups_;
    std::array<KeyPair, kCapacity> found_;
};

/// With this many suspects in one test, proving most of them at once is quicker than testing each.
constexpr int kManySuspects = 5;

void sweepRows(const BoxTable& table, const CellRows& cell, const std::uint32_t* ends,
               std::span<const Member> upcoming, PairList& pairs) {
    const CellRows rows = cell;
    Suspects suspects(table, rows.keys.data(), pairs);
    std::size_t count = 0;
    for (std::size_t i = 0; i < rows.keys.size(); ++i) {
        if (i < upcoming.size()) {
            table.prefetch(upcoming[i].key());
        }
        const CoarseBox box = rows.box(i);
        std::size_t first = i + 1;
        do {
            std::uint32_t bits = meetingBoxes(rows, first, box);
            const auto place = static_cast<std::uint32_t>(first);
            if (std::popcount(bits) >= kManySuspects) {
                const std::uint32_t sure = meetingBoxes(rows, first, box.shrunk());
                suspects.accept({rows.keys[i], place, sure});
                bits &= ~sure;
            }
            suspects[count] = {rows.keys[i], place, bits};
            count += oneIfAny(bits);
            if (count == Suspects::kCapacity) {
                suspects.test(count);
                count = 0;
            }
            first += CellRows::kTestWidth;
        } while (first < ends[i]);
    }
    suspects.test(count);
}

void scanRows(const CellRows& rows, const CoarseBox& box, std::vector<Key>& keys) {
    for (std::uint32_t first = 0; first < rows.keys.size(); first += CellRows::kTestWidth) {
        for (std::uint32_t bits = meetingBoxes(rows, first, box); bits != 0; bits &= bits - 1) {
            keys.push_back(rows.keys[first + std::countr_zero(bits)]);
        }
    }
}

}  // namespace kouten::detail::broad::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail::broad {

HWY_EXPORT(sweepRows);
HWY_EXPORT(scanRows);

void sweepRows(const BoxTable& table, const CellRows& rows, const std::uint32_t* ends,
               std::span<const Member> upcoming, PairList& pairs) {
    HWY_DYNAMIC_DISPATCH(sweepRows)(table, rows, ends, upcoming, pairs);
}

void scanRows(const CellRows& rows, const CoarseBox& box, std::vector<Key>& keys) {
    HWY_DYNAMIC_DISPATCH(scanRows)(rows, box, keys);
}

}  // namespace kouten::detail::broad

#endif
