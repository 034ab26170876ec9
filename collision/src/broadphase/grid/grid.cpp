#include "collision/src/broadphase/grid/grid.h"

#include <algorithm>

#include "core/src/threads/parallel.h"

namespace kouten::detail::broad {
namespace {

/// A cell is crowded if it has more boxes than this, or its sweep more tests for each box. Beyond
/// either, dividing it is the quicker way.
constexpr std::size_t kMaxCellBoxes = 1500;
constexpr std::size_t kMaxTestsPerBox = 100;

/// A subgrid must leave at most this part of the pairs that share a cell. So dividing ends.
constexpr double kMaxPairsLeft = 0.95;

/// A branch gets at least this many boxes, which pay for waking a thread, and its share of a
/// subgrid with this many branches.
constexpr std::size_t kMinBranchBoxes = 2048;
constexpr std::size_t kMaxBranches = 64;

/// A branch is used again unless it has held this many times the boxes that it now gets.
constexpr std::size_t kMaxSpareRoom = 3;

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

/// Whether so many boxes are work for more than one thread.
bool Grid::isShared(std::size_t count) const {
    return threads_ > 1 && count >= 2 * kMinBranchBoxes;
}

void Grid::clear() {
    subgrids_.clear();
    cells_.clear();
    swept_.clear();
    branches_.resize(branches_in_use_);
    branches_in_use_ = 0;
}

void Grid::build(std::size_t count, const BoxTable& table, PairList& pairs) {
    clear();
    const auto search_all = [&] { root_ = search({0, count}, count, table, pairs); };
    if (isShared(count)) {
        withThreads(threads_, search_all);
    } else {
        search_all();
    }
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
    return {Cell::Kind::Swept, swept_.sweep(table, members, upcoming, pairs), this};
}

/// Leaves the counting sort ready to scatter into the grid that it returns.
std::optional<UniformGrid> Grid::chooseSubgrid(std::span<const Member> members,
                                               const BoxTable& table) {
    UniformGrid grid = UniformGrid::suitedTo(table, members);
    while (grid.cellCount() > 1 && !counting_sort_.tryCounting(table, members, grid, threads_)) {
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

    if (isShared(end - free_offset)) {
        searchInBranches({&members_[free_offset], end - free_offset}, populations, table,
                         &cells_[first_cell], pairs);
        return {Cell::Kind::Divided, number, this};
    }

    std::size_t begin = free_offset;
    for (std::size_t index = 0; index < populations.size(); ++index) {
        const Cell part = search({begin, populations[index]}, end, table, pairs);
        cells_[first_cell + index] = part;
        begin += populations[index];
    }
    return {Cell::Kind::Divided, number, this};
}

/// Shares a subgrid's cells among threads. A crowded cell is shared again by its own branch.
void Grid::searchInBranches(std::span<const Member> members,
                            std::span<const std::uint32_t> populations, const BoxTable& table,
                            Cell* cells, PairList& pairs) {
    struct RunStart {
        std::size_t cell = 0;
        std::size_t member = 0;
    };

    const std::size_t run_size = std::max(kMinBranchBoxes, members.size() / kMaxBranches);
    std::vector<RunStart> starts(1);
    for (RunStart next; next.cell < populations.size();) {
        next.member += populations[next.cell++];
        if (next.member - starts.back().member >= run_size || next.cell == populations.size()) {
            starts.push_back(next);
        }
    }

    const std::size_t runs = starts.size() - 1;
    branches_in_use_ += runs;
    withRoomFor(branches_in_use_, branches_);
    const std::span branches = std::span(branches_).subspan(branches_in_use_ - runs, runs);

    forEachBlock(runs, 1, threads_, [&](std::size_t run, std::size_t /*end*/) {
        const RunStart& from = starts[run];
        const RunStart& to = starts[run + 1];
        const std::size_t size = to.member - from.member;

        // Otherwise a cluster that drifts from run to run would leave its memory in each.
        std::unique_ptr<Grid>& branch = branches[run];
        if (!branch || branch->longest_run_ > kMaxSpareRoom * std::max(size, run_size)) {
            branch = std::make_unique<Grid>(threads_);
        }
        branch->buildBranch(members.subspan(from.member, size),
                            populations.subspan(from.cell, to.cell - from.cell), table,
                            cells + from.cell);
    });
    for (const std::unique_ptr<Grid>& branch : branches) {
        pairs.insert(pairs.end(), branch->branch_pairs_.begin(), branch->branch_pairs_.end());
    }
}

void Grid::buildBranch(std::span<const Member> members, std::span<const std::uint32_t> populations,
                       const BoxTable& table, Cell* cells) {
    clear();
    branch_pairs_.clear();
    longest_run_ = std::max(longest_run_, members.size());
    std::ranges::copy(members, withRoomFor(members.size(), members_));

    std::size_t begin = 0;
    for (const std::uint32_t population : populations) {
        *cells++ = search({begin, population}, members.size(), table, branch_pairs_);
        begin += population;
    }
}

void Grid::findNear(const Aabb& box, std::vector<Key>& keys) const {
    findNear(root_, box, Member(), keys);
}

void Grid::findNear(Cell cell, const Aabb& box, Member member, std::vector<Key>& keys) {
    if (cell.kind == Cell::Kind::Swept) {
        cell.owner->swept_.scan(cell.number, box, member, keys);
    } else if (cell.kind == Cell::Kind::Divided) {
        const Subgrid& subgrid = cell.owner->subgrids_[cell.number];
        subgrid.grid.forEachCell(subgrid.grid.cellsOf(box),
                                 [&](std::uint32_t index, std::uint32_t earlier_axes) {
                                     findNear(cell.owner->cells_[subgrid.first_cell + index], box,
                                              member.withEarlierAxes(earlier_axes), keys);
                                 });
    }
}

void Grid::listCells(const Aabb& region, std::vector<Aabb>& cells) const {
    listCells(root_, region, cells);
}

void Grid::listCells(Cell cell, const Aabb& region, std::vector<Aabb>& cells) {
    if (cell.kind == Cell::Kind::Swept) {
        cells.push_back(region);
    } else if (cell.kind == Cell::Kind::Divided) {
        const auto& [grid, first_cell] = cell.owner->subgrids_[cell.number];
        for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
            listCells(cell.owner->cells_[first_cell + index], grid.partOf(region, index), cells);
        }
    }
}

std::size_t Grid::memoryBytes() const {
    std::size_t bytes = heldBytes(subgrids_, cells_, members_, branches_, branch_pairs_) +
                        swept_.memoryBytes() + counting_sort_.memoryBytes();
    for (const std::unique_ptr<Grid>& branch : branches_) {
        bytes += sizeof(Grid) + branch->memoryBytes();
    }
    return bytes;
}

}  // namespace kouten::detail::broad
