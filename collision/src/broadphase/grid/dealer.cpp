#include "collision/src/broadphase/grid/dealer.h"

#include <algorithm>
#include <numeric>

namespace kouten::detail::broad {
namespace {

/// The most cells that the mean box may reach. More are a sign of large boxes that the lattice's
/// sample missed.
constexpr std::size_t kMostCellsPerBox = 4;

/// How far ahead boxes are fetched.
constexpr std::size_t kBoxesAhead = 32;

}  // namespace

bool Dealer::tryLattice(const BoxTable& table, std::span<const Member> members,
                        const Lattice& lattice) {
    // Most boxes lie in one cell. The others are set aside, so that this loop never branches.
    Card* cards = withRoomFor(members.size(), cards_);
    Straddler* next_straddler = withRoomFor(members.size(), straddlers_);
    std::size_t total = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        table.prefetch(members[std::min(i + kBoxesAhead, members.size() - 1)].key());
        const CellBlock cells = lattice.cellsOf(table.box(members[i].key()));
        cards[i] = {cells.first, members[i]};
        *next_straddler = {cells, members[i]};
        next_straddler += cells.size() > 1 ? 1 : 0;
        total += cells.size();
    }
    if (total > kMostCellsPerBox * members.size()) {
        return false;
    }
    total_ = total;

    Card* next = withRoomFor(total, cards_) + members.size();
    for (const Straddler& straddler : std::span(straddlers_.data(), next_straddler)) {
        lattice.forEachCell(straddler.cells, [&](std::uint32_t cell, std::uint32_t earlier_axes) {
            if (earlier_axes != 0) {
                *next++ = {cell, straddler.member.withEarlierAxes(earlier_axes)};
            }
        });
    }

    populations_.assign(lattice.cellCount(), 0);
    for (const Card& card : std::span(cards_.data(), total)) {
        ++populations_[card.cell];
    }
    return true;
}

void Dealer::deal(Member* members) {
    std::vector<std::uint32_t>& places = populations_;
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Card& card : std::span(cards_.data(), total_)) {
        members[places[card.cell]++] = card.member;
    }
}

}  // namespace kouten::detail::broad
