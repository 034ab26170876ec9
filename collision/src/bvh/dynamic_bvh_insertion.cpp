// Where a new leaf of an DynamicBvh goes, and how a full node makes room for it.

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "collision/src/bvh/dynamic_bvh.h"

namespace kouten::detail {
namespace {

/// What one more child costs a node, as a share of its area: about every fourth makes it split.
constexpr float kCrowdingCost = 0.25F;

/// Of two children that a box stretches about equally, this makes the smaller one be tried first.
constexpr float kSmallnessBias = 1.0F / 64;

/// Where many nodes overlap, the search for the best of them gives up after this many.
constexpr int kMostHomeVisits = 32;

/// The fewest children on each side of a split. It is the base of the logarithm that bounds depth.
constexpr std::size_t kLeastSplitSide = 3;

FloatBox joinedBoxes(FloatBox a, const FloatBox& b) {
    a.include(b);
    return a;
}

template <typename Member>
FloatBox boxOfMembers(std::span<Member> members) {
    FloatBox box;
    for (const Member& member : members) {
        box.include(member.box);
    }
    return box;
}

}  // namespace

struct DynamicBvh::HomeSearch {
    FloatBox box;
    float least_cost = kFloatInfinity;
    std::uint32_t home = 0;
    int visits = 0;

    /// Whether a subtree could hold a better home, if reaching into it adds this much area.
    bool isWorthTrying(float growth) const {
        return least_cost == kFloatInfinity ||
               (visits < kMostHomeVisits && growth + kCrowdingCost * box.area() < least_cost);
    }
};

void DynamicBvh::insert(const Item& item, const Aabb& box) {
    if (item.index >= leaf_places_.size()) {
        leaf_places_.resize(item.index + 1, kNowhere);
    }
    const Member leaf = leafFor(item, box);
    HomeSearch search{leaf.box};
    findHome(0, 0, search);
    addTo(search.home, leaf);
    life_ -= 1;
}

/// Branch and bound on the area added. Only a node that has leaves already takes another: were
/// leaves let in anywhere, a heap of equal boxes would split the root again and again.
void DynamicBvh::findHome(std::uint32_t number, float growth_above, HomeSearch& search) const {
    struct HomeBranch {
        float rank;
        float growth;
        std::uint32_t number;
    };

    const Node& parent = node(number);
    std::array<HomeBranch, kWidth> branches;
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < kWidth; ++slot) {
        if (parent.children[slot].isNode()) {
            const float area = joinedBoxes(parent.boxAt(slot), search.box).area();
            const float growth = growth_above + (area - parent.boxAt(slot).area());
            branches[count++] = {growth + kSmallnessBias * area, growth,
                                 numberOf(parent.children[slot])};
        }
    }

    ++search.visits;
    if (std::cmp_less(count, std::popcount(parent.occupied))) {
        const float area = joinedBoxes(boxOfNode(number), search.box).area();
        if (const float cost = growth_above + kCrowdingCost * area; cost < search.least_cost) {
            search.least_cost = cost;
            search.home = number;
        }
    }

    while (count > 0) {
        HomeBranch& best =
            *std::ranges::min_element(std::span(branches).first(count), {}, &HomeBranch::rank);
        if (search.isWorthTrying(best.growth)) {
            findHome(best.number, best.growth, search);
        }
        best = branches[--count];
    }
}

void DynamicBvh::addTo(std::uint32_t number, Member member) {
    while (std::popcount(node(number).occupied) == kWidth) {
        std::array<Member, kWidth + 1> members;
        for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
            members[slot] = memberAt(number * kWidth + slot);
        }
        members[kWidth] = member;
        const std::size_t cut = splitMembers(members);

        member = refill(newNode(), std::span(members).subspan(cut));
        if (number == 0) {
            refill(0, std::array{refill(newNode(), std::span(members).first(cut)), member});
            ++depth_;
            return;
        }
        const Place place = notes_[number].place;
        put(place, refill(number, std::span(members).first(cut)));
        number = place / kWidth;
    }

    seat(number, member, joinedBoxes(boxOfNode(number), member.box));
    allowStretch(number);
    refitUpFrom(number);
}

/// Takes the free slot that says best where the member lies within `bounds`.
void DynamicBvh::seat(std::uint32_t number, const Member& member, const FloatBox& bounds) {
    const Float4 offset = member.box.middle() - bounds.middle();
    std::uint32_t best_slot = 0;
    float best_fit = -kFloatInfinity;
    for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
        const bool is_free = ((node(number).occupied >> slot) & 1) == 0;
        if (const float fit = fitOfSlot(offset, slot); is_free && fit > best_fit) {
            best_fit = fit;
            best_slot = slot;
        }
    }
    put(number * kWidth + best_slot, member);
}

/// Gives a node these members alone, and returns its summary.
DynamicBvh::Member DynamicBvh::refill(std::uint32_t number, std::span<const Member> members) {
    for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
        vacate(number * kWidth + slot);
    }
    const FloatBox bounds = boxOfMembers(members);
    for (const Member& member : members) {
        seat(number, member, bounds);
    }
    allowStretch(number);
    return summarize(number);
}

std::uint32_t DynamicBvh::newNode() {
    const std::size_t number = notes_.size();
    if (number * sizeof(Node) == bvh_.block.size()) {
        LargeArray<std::byte> larger((number + number / 2 + 1) * sizeof(Node));
        std::memcpy(larger.data(), bvh_.block.data(), bvh_.block.size());
        bvh_.block = std::move(larger);
    }
    new (&bvh_.block[number * sizeof(Node)]) Node{};
    notes_.emplace_back();
    return static_cast<std::uint32_t>(number);
}

/// Sorts the members along the axis where a cut leaves the least area, and returns that cut.
std::size_t DynamicBvh::splitMembers(std::span<Member> members) {
    const auto sort_along = [&](int axis) {
        std::ranges::sort(members, {}, [&](const Member& member) {
            return std::pair<float, std::uint32_t>(member.box.middle()[axis], member.link.bits);
        });
    };

    float least_area = kFloatInfinity;
    int best_axis = 0;
    std::size_t best_cut = kLeastSplitSide;
    for (int axis = 0; axis < 3; ++axis) {
        sort_along(axis);
        for (std::size_t cut = kLeastSplitSide; cut + kLeastSplitSide <= members.size(); ++cut) {
            const float area =
                boxOfMembers(members.first(cut)).area() + boxOfMembers(members.subspan(cut)).area();
            if (area < least_area) {
                least_area = area;
                best_axis = axis;
                best_cut = cut;
            }
        }
    }
    sort_along(best_axis);
    return best_cut;
}

}  // namespace kouten::detail
