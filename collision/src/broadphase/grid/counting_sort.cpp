#include "collision/src/broadphase/grid/counting_sort.h"

#include <algorithm>

#include "core/src/threads/parallel.h"

namespace kouten::detail::broad {
namespace {

/// The most cells that the mean box may reach. More are a sign of large boxes that the grid's
/// sample missed.
constexpr std::size_t kMaxCellsPerBox = 4;

/// How far ahead boxes are fetched.
constexpr std::size_t kBoxesAhead = 32;

constexpr auto kCellOfEntry = [](const auto& entry) { return entry.cell; };

}  // namespace

bool CountingSort::tryCounting(const BoxTable& table, std::span<const Member> members,
                               const UniformGrid& grid, int threads) {
    const std::size_t block_size = blockSizeFor(members.size(), threads);
    blocks_.assign(members.size() / block_size + 1, {});
    withRoomFor(members.size(), entries_);
    withRoomFor(members.size(), straddlers_);
    forEachBlock(members.size(), block_size, threads, [&](std::size_t begin, std::size_t end) {
        blocks_[begin / block_size] =
            enterFirstCells(table, members.subspan(begin, end - begin), grid, begin);
    });

    total_ = members.size();
    for (Block& block : blocks_) {
        block.first_further_entry = total_;
        total_ += block.further_entries;
    }
    if (total_ > kMaxCellsPerBox * members.size()) {
        return false;
    }

    withRoomFor(total_, entries_);
    forEachBlock(blocks_.size(), 1, threads, [&](std::size_t block, std::size_t /*end*/) {
        enterFurtherCells(blocks_[block], grid);
    });
    sort_.count(entries(), grid.cellCount(), threads, kCellOfEntry);
    return true;
}

/// Most boxes lie in one cell. The others are set aside, so that this loop never branches.
CountingSort::Block CountingSort::enterFirstCells(const BoxTable& table,
                                                  std::span<const Member> members,
                                                  const UniformGrid& grid, std::size_t offset) {
    CellEntry* entries = &entries_[offset];
    Straddler* next_straddler = &straddlers_[offset];
    std::size_t total = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        table.prefetch(members[std::min(i + kBoxesAhead, members.size() - 1)].key());
        const CellBlock cells = grid.cellsOf(table.box(members[i].key()));
        entries[i] = {cells.first, members[i]};
        *next_straddler = {cells, members[i]};
        next_straddler += cells.size() > 1 ? 1 : 0;
        total += cells.size();
    }
    return {.straddlers = {&straddlers_[offset], next_straddler},
            .further_entries = total - members.size()};
}

void CountingSort::enterFurtherCells(const Block& block, const UniformGrid& grid) {
    CellEntry* next = entries_.data() + block.first_further_entry;
    for (const Straddler& straddler : block.straddlers) {
        grid.forEachCell(straddler.cells, [&](std::uint32_t cell, std::uint32_t earlier_axes) {
            if (earlier_axes != 0) {
                *next++ = {cell, straddler.member.withEarlierAxes(earlier_axes)};
            }
        });
    }
}

void CountingSort::scatter(Member* members) {
    sort_.scatter(entries(), kCellOfEntry, [members](const CellEntry& entry, std::uint32_t place) {
        members[place] = entry.member;
    });
}

}  // namespace kouten::detail::broad
