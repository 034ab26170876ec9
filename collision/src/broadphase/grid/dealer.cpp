#include "collision/src/broadphase/grid/dealer.h"

#include <numeric>

namespace kouten::detail::broad {
namespace {

/// The most cells that the mean box may reach. More are a sign of large boxes that the lattice's
/// sample missed.
constexpr std::size_t kMostCellsPerBox = 4;

}  // namespace

bool Dealer::tryLattice(const BoxTable& table, std::span<const Member> members,
                        const Lattice& lattice) {
    // Most boxes lie in one cell. The others are set aside, so that this loop never branches.
    Card* cards = withRoomFor(members.size(), cards_);
    std::uint32_t* straddlers = withRoomFor(members.size(), straddlers_);
    std::size_t straddler_count = 0;
    std::size_t total = 0;
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        const auto [first, last] = lattice.cellsOf(table.box(members[i].key()));
        const Int4 lengths = last - first + 1;
        const int reached = lengths[0] * lengths[1] * lengths[2];
        cards[i] = {lattice.indexOf(first), members[i]};
        straddlers[straddler_count] = i;
        straddler_count += reached > 1 ? 1 : 0;
        total += reached;
    }
    if (total > kMostCellsPerBox * members.size()) {
        return false;
    }
    total_ = total;

    Card* next = withRoomFor(total, cards_) + members.size();
    for (const std::uint32_t i : std::span(straddlers, straddler_count)) {
        const Member member = members[i];
        lattice.forEachCell(lattice.cellsOf(table.box(member.key())),
                            [&](std::uint32_t cell, std::uint32_t earlier_axes) {
                                if (earlier_axes != 0) {
                                    *next++ = {cell, member.withEarlierAxes(earlier_axes)};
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
