#include "collision/src/broadphase/grid/counting_sort.h"

#include <algorithm>
#include <numeric>

namespace kouten::detail::broad {
namespace {

/// The most cells that the mean box may reach. More are a sign of large boxes that the grid's
/// sample missed.
constexpr std::size_t kMaxCellsPerBox = 4;

/// How far ahead boxes are fetched.
constexpr std::size_t kBoxesAhead = 32;

}  // namespace

bool CountingSort::tryCounting(const BoxTable& table, std::span<const Member> members,
                               const UniformGrid& grid) {
    // Most boxes lie in one cell. The others are set aside, so that this loop never branches.
    CellEntry* entries = withRoomFor(members.size(), entries_);
    Straddler* next_straddler = withRoomFor(members.size(), straddlers_);
    std::size_t total = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        table.prefetch(members[std::min(i + kBoxesAhead, members.size() - 1)].key());
        const CellBlock cells = grid.cellsOf(table.box(members[i].key()));
        entries[i] = {cells.first, members[i]};
        *next_straddler = {cells, members[i]};
        next_straddler += cells.size() > 1 ? 1 : 0;
        total += cells.size();
    }
    if (total > kMaxCellsPerBox * members.size()) {
        return false;
    }
    total_ = total;

    CellEntry* next = withRoomFor(total, entries_) + members.size();
    for (const Straddler& straddler : std::span(straddlers_.data(), next_straddler)) {
        grid.forEachCell(straddler.cells, [&](std::uint32_t cell, std::uint32_t earlier_axes) {
            if (earlier_axes != 0) {
                *next++ = {cell, straddler.member.withEarlierAxes(earlier_axes)};
            }
        });
    }

    populations_.assign(grid.cellCount(), 0);
    for (const CellEntry& entry : std::span(entries_.data(), total)) {
        ++populations_[entry.cell];
    }
    return true;
}

void CountingSort::scatter(Member* members) {
    std::vector<std::uint32_t>& offsets = populations_;
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    for (const CellEntry& entry : std::span(entries_.data(), total_)) {
        members[offsets[entry.cell]++] = entry.member;
    }
}

}  // namespace kouten::detail::broad
