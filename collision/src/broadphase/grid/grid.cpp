#include "collision/src/broadphase/grid/grid.h"

namespace kouten::detail::broad {
namespace {

/// A cell is crowded if it has more boxes than this, or its sweep more tests for each box. Beyond
/// either, dividing it is the quicker way.
constexpr std::size_t kMostCellBoxes = 1500;
constexpr std::size_t kMostTestsPerBox = 100;

/// A division must leave at most this part of the pairs that share a cell. So dividing ends.
constexpr double kMostPairsLeft = 0.95;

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
    divisions_.clear();
    cells_.clear();
    swept_.clear();
    root_ = search({0, count}, count, table, pairs);
}

Grid::Cell Grid::search(Stretch stretch, std::size_t free_place, const BoxTable& table,
                        PairList& pairs) {
    if (stretch.size == 0) {
        return {};
    }
    const std::span<const Member> members(&members_[stretch.begin], stretch.size);
    const bool is_large = members.size() > kMostCellBoxes;
    if (is_large || swept_.prepare(table, members) > kMostTestsPerBox * members.size()) {
        if (const std::optional<Lattice> lattice = findDivision(members, table)) {
            return divide(*lattice, free_place, table, pairs);
        }
    }
    if (is_large) {
        swept_.prepare(table, members);
    }
    const std::span<const Member> upcoming(members.data() + members.size(),
                                           members_.data() + free_place);
    return {Cell::Kind::Swept, swept_.sweep(table, members, upcoming, pairs)};
}

/// Leaves the dealer ready for the lattice that it returns.
std::optional<Lattice> Grid::findDivision(std::span<const Member> members, const BoxTable& table) {
    Lattice lattice = Lattice::suitedTo(table, members);
    while (lattice.cellCount() > 1 && !dealer_.tryLattice(table, members, lattice)) {
        lattice = lattice.coarsened();
    }
    if (lattice.cellCount() == 1) {
        return std::nullopt;
    }

    double pairs_left = 0;
    for (const std::uint32_t population : dealer_.populations()) {
        pairs_left += squareOfCount(population);
    }
    if (pairs_left > kMostPairsLeft * squareOfCount(members.size())) {
        return std::nullopt;
    }
    return lattice;
}

Grid::Cell Grid::divide(const Lattice& lattice, std::size_t free_place, const BoxTable& table,
                        PairList& pairs) {
    const auto number = static_cast<std::uint32_t>(divisions_.size());
    const std::size_t first_cell = cells_.size();
    divisions_.push_back({lattice, first_cell});
    cells_.resize(first_cell + lattice.cellCount());

    // The parts use the dealer in their turn.
    const std::vector populations(dealer_.populations().begin(), dealer_.populations().end());
    const std::size_t end = free_place + dealer_.total();
    dealer_.deal(withRoomFor(end, members_) + free_place);

    std::size_t begin = free_place;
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
        const Division& division = divisions_[cell.number];
        division.lattice.forEachCell(division.lattice.cellsOf(box),
                                     [&](std::uint32_t index, std::uint32_t earlier_axes) {
                                         findNear(cells_[division.first_cell + index], box,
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
        const auto& [lattice, first_cell] = divisions_[cell.number];
        for (std::uint32_t index = 0; index < lattice.cellCount(); ++index) {
            listCells(cells_[first_cell + index], lattice.partOf(region, index), cells);
        }
    }
}

std::size_t Grid::memoryBytes() const {
    return heldBytes(divisions_, cells_, members_) + swept_.memoryBytes() + dealer_.memoryBytes();
}

}  // namespace kouten::detail::broad
