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
HWY_INLINE std::uint32_t overlappingBoxes(const CellRows& rows, std::size_t first,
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

/// With this many candidates in one test, proving most at once is quicker than testing each.
constexpr int kManyCandidates = 5;

/// The sweep of one cell. It gathers the candidates that the coarse tests let through, to test them
/// exactly in long loops without branches.
class CellSweep {
public:
    CellSweep(const BoxTable& table, const CellRows& rows, PairList& pairs)
        : table_(table), rows_(rows), pairs_(pairs) {}

    void run(const std::uint32_t* ends, std::span<const Member> upcoming) {
        const CellRows rows = rows_;
        for (std::size_t i = 0; i < rows.keys.size(); ++i) {
            if (i < upcoming.size()) {
                table_.prefetch(upcoming[i].key());
            }
            // Most boxes need one test, and have few candidates.
            const std::uint32_t bits = overlappingBoxes(rows, i + 1, rows.box(i));
            if (ends[i] <= i + 1 + CellRows::kTestWidth && std::popcount(bits) < kManyCandidates) {
                addCandidates(groupOf(i, i + 1, bits));
            } else {
                sweepLongRun(i, bits, ends[i]);
            }
        }
        testCandidates();
    }

private:
    /// A box and, as bits, some of the boxes from `first` on.
    struct Group {
        Key key;
        std::uint32_t first;
        std::uint32_t bits;
    };

    static constexpr std::size_t kMaxGroups = 256;

    Group groupOf(std::size_t box, std::size_t first, std::uint32_t bits) const {
        return {rows_.keys[box], static_cast<std::uint32_t>(first), bits};
    }

    /// `bits` are the result of the box's first test.
    HWY_NOINLINE void sweepLongRun(std::size_t box, std::uint32_t bits, std::size_t end) {
        for (std::size_t first = box + 1;;) {
            if (std::popcount(bits) >= kManyCandidates) {
                bits &= ~acceptCertainPairs(box, first);
            }
            addCandidates(groupOf(box, first, bits));

            first += CellRows::kTestWidth;
            if (first >= end) {
                return;
            }
            bits = overlappingBoxes(rows_, first, rows_.box(box));
        }
    }

    /// Lists the pairs that one coarse test proves to meet. Returns their bits.
    HWY_NOINLINE std::uint32_t acceptCertainPairs(std::size_t box, std::size_t first) {
        const std::uint32_t certain = overlappingBoxes(rows_, first, rows_.box(box).shrunk());
        const Key key = rows_.keys[box];
        std::size_t found = 0;
        for (std::uint32_t bits = certain; bits != 0; bits &= bits - 1) {
            const Key other = rows_.keys[first + std::countr_zero(bits)];
            found_[found] = orderedPair(key, other);
            found += table_.admitEachOther(key, other) ? 1 : 0;
        }
        pairs_.insert(pairs_.end(), found_.data(), found_.data() + found);
        return certain;
    }

    HWY_INLINE void addCandidates(Group group) {
        groups_[group_count_] = group;
        group_count_ += oneIfAny(group.bits);
        if (group_count_ == kMaxGroups) {
            testCandidates();
        }
    }

    /// Each round takes one box from each group, and keeps the groups that have more.
    HWY_NOINLINE void testCandidates() {
        while (group_count_ > 0) {
            std::size_t kept = 0;
            std::size_t found = 0;
            for (const Group& group : std::span(groups_.data(), group_count_)) {
                const Key key = group.key;
                const Key other = rows_.keys[group.first + std::countr_zero(group.bits)];
                const std::uint32_t others = group.bits & (group.bits - 1);
                groups_[kept] = {key, group.first, others};
                kept += oneIfAny(others);

                found_[found] = orderedPair(key, other);
                found += table_.isPair(key, other) ? 1 : 0;
            }
            pairs_.insert(pairs_.end(), found_.data(), found_.data() + found);
            group_count_ = kept;
        }
    }

    const BoxTable& table_;
    CellRows rows_;
    PairList& pairs_;

    std::array<Group, kMaxGroups> groups_;
    std::size_t group_count_ = 0;
    std::array<KeyPair, kMaxGroups> found_;
};

void sweepRows(const BoxTable& table, const CellRows& rows, const std::uint32_t* ends,
               std::span<const Member> upcoming, PairList& pairs) {
    CellSweep(table, rows, pairs).run(ends, upcoming);
}

void scanRows(const CellRows& rows, const CoarseBox& box, std::vector<Key>& keys) {
    for (std::uint32_t first = 0; first < rows.keys.size(); first += CellRows::kTestWidth) {
        for (std::uint32_t bits = overlappingBoxes(rows, first, box); bits != 0; bits &= bits - 1) {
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
