#include "collision/src/broadphase/grid/grid.h"

namespace kouten::detail::broad {
namespace {

/// A cell is crowded if it has more boxes than this, or its sweep more tests for each box. Beyond
/// either, dividing it is the quicker way.
constexpr std::size_t kMaxCellBoxes = 1500;
constexpr std::size_t kMaxTestsPerBox = 100;

/// A subgrid must leave at most this part of the pairs that share a cell. So dividing ends.
constexpr double kMaxPairsLeft = 0.95;

double squareOfCount(std::size_t count) {
    return static_cast<double>(count) * static_cast<double>(count);
}

}  // namespace

void Grid::buildForAll(const BoxTable& table, PairList& pairs) {
    Member* next = withRoomFor(table.size(), members_);
    table.forEachKey([&](Key key) { *next++ = Member(key); });
    build(table.size(), table, pairs);
}

void Grid::buildFor(std::span<const Key> keys, const BoxTable& table, PairList& pairs) {
    Member* next = withRoomFor(keys.size(), members_);
    for (const Key key : keys) {
        *next++ = Member(key);
    }
    build(keys.size(), table, pairs);
}

void Grid::build(std::size_t count, const BoxTable& table, PairList& pairs) {
    subgrids_.clear();
    cells_.clear();
    swept_.clear();
    root_ = search({0, count}, count, table, pairs);
}

Grid::Cell Grid::search(MemberRange range, std::size_t free_offset, const BoxTable& table,
                        PairList& pairs) {
    if (range.size == 0) {
        return {};
    }
    const std::span<const Member> members(&members_[range.begin], range.size);
    const bool is_large = members.size() > kMaxCellBoxes;
    if (is_large || swept_.prepare(table, members) > kMaxTestsPerBox * members.size()) {
        if (const std::optional<UniformGrid> grid = chooseSubgrid(members, table)) {
            return divide(*grid, free_offset, table, pairs);
        }
    }
    if (is_large) {
        swept_.prepare(table, members);
    }
    const std::span<const Member> upcoming(members.data() + members.size(),
                                           members_.data() + free_offset);
    return {Cell::Kind::Swept, swept_.sweep(table, members, upcoming, pairs)};
}

/// Leaves the counting sort ready to scatter into the grid that it returns.
std::optional<UniformGrid> Grid::chooseSubgrid(std::span<const Member> members,
                                               const BoxTable& table) {
    UniformGrid grid = UniformGrid::suitedTo(table, members);
    while (grid.cellCount() > 1 && !counting_sort_.tryCounting(table, members, grid)) {
        grid = grid.coarsened();
    }
    if (grid.cellCount() == 1) {
        return std::nullopt;
    }

    double pairs_left = 0;
    for (const std::uint32_t population : counting_sort_.populations()) {
        pairs_left += squareOfCount(population);
    }
    if (pairs_left > kMaxPairsLeft * squareOfCount(members.size())) {
        return std::nullopt;
    }
    return grid;
}

Grid::Cell Grid::divide(const UniformGrid& grid, std::size_t free_offset, const BoxTable& table,
                        PairList& pairs) {
    const auto number = static_cast<std::uint32_t>(subgrids_.size());
    const std::size_t first_cell = cells_.size();
    subgrids_.push_back({grid, first_cell});
    cells_.resize(first_cell + grid.cellCount());

    // The cells below use the counting sort again.
    const std::vector populations(counting_sort_.populations().begin(),
                                  counting_sort_.populations().end());
    const std::size_t end = free_offset + counting_sort_.total();
    counting_sort_.scatter(withRoomFor(end, members_) + free_offset);

    std::size_t begin = free_offset;
    for (std::size_t index = 0; index < populations.size(); ++index) {
        const Cell part = search({begin, populations[index]}, end, table, pairs);
        cells_[first_cell + index] = part;
        begin += populations[index];
    }
    return {Cell::Kind::Divided, number};
}

void Grid::findNear(const Aabb& box, std::vector<Key>& keys) const {
    findNear(root_, box, Member(), keys);
}

void Grid::findNear(Cell cell, const Aabb& box, Member member, std::vector<Key>& keys) const {
    if (cell.kind == Cell::Kind::Swept) {
        swept_.scan(cell.number, box, member, keys);
    } else if (cell.kind == Cell::Kind::Divided) {
        const Subgrid& subgrid = subgrids_[cell.number];
        subgrid.grid.forEachCell(subgrid.grid.cellsOf(box),
                                 [&](std::uint32_t index, std::uint32_t earlier_axes) {
                                     findNear(cells_[subgrid.first_cell + index], box,
                                              member.withEarlierAxes(earlier_axes), keys);
                                 });
    }
}

void Grid::listCells(const Aabb& region, std::vector<Aabb>& cells) const {
    listCells(root_, region, cells);
}

void Grid::listCells(Cell cell, const Aabb& region, std::vector<Aabb>& cells) const {
    if (cell.kind == Cell::Kind::Swept) {
        cells.push_back(region);
    } else if (cell.kind == Cell::Kind::Divided) {
        const auto& [grid, first_cell] = subgrids_[cell.number];
        for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
            listCells(cells_[first_cell + index], grid.partOf(region, index), cells);
        }
    }
}

std::size_t Grid::memoryBytes() const {
    return heldBytes(subgrids_, cells_, members_) + swept_.memoryBytes() +
           counting_sort_.memoryBytes();
}

}  // namespace kouten::detail::broad
