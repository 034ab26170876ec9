// Where a new leaf of a DynamicBvh goes, and how a full node makes room for it.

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

/// Of two children that a box enlarges about equally, this makes the smaller one be tried first.
constexpr float kSmallnessBias = 1.0F / 64;

/// Where many nodes overlap, the search for the best of them gives up after this many.
constexpr int kMaxInsertionVisits = 32;

/// The fewest children on each side of a split. It is the base of the logarithm that bounds depth.
constexpr std::size_t kMinSplitSide = 3;

template <typename Entry>
FloatBox boxOfEntries(std::span<Entry> entries) {
    FloatBox box;
    for (const Entry& entry : entries) {
        box.include(entry.box);
    }
    return box;
}

}  // namespace

struct DynamicBvh::InsertionSearch {
    FloatBox box;
    float best_cost = kFloatInfinity;
    std::uint32_t best_node = 0;
    int visits = 0;

    /// Whether a subtree could hold a better node, if reaching into it adds this much area.
    bool isWorthTrying(float growth) const {
        return best_cost == kFloatInfinity ||
               (visits < kMaxInsertionVisits && growth + kCrowdingCost * box.area() < best_cost);
    }
};

void DynamicBvh::insert(const Item& item, const Aabb& box) {
    if (item.index >= leaf_slots_.size()) {
        leaf_slots_.resize(item.index + 1, kNoSlot);
    }
    const Entry leaf = leafFor(item, box);
    InsertionSearch search{leaf.box};
    findBestNode(0, 0, search);
    addTo(search.best_node, leaf);
    edits_left_ -= 1;
}

/// Branch and bound on the surface area heuristic. Only a node that has leaves already takes
/// another: were leaves let in anywhere, equal boxes would keep splitting the root.
void DynamicBvh::findBestNode(std::uint32_t number, float growth_above,
                              InsertionSearch& search) const {
    struct Candidate {
        float rank;
        float growth;
        std::uint32_t number;
    };

    const Node& parent = node(number);
    std::array<Candidate, kWidth> candidates;
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < kWidth; ++slot) {
        if (parent.children[slot].isNode()) {
            const float area = parent.boxAt(slot).unitedWith(search.box).area();
            const float growth = growth_above + (area - parent.boxAt(slot).area());
            candidates[count++] = {growth + kSmallnessBias * area, growth,
                                   numberOf(parent.children[slot])};
        }
    }

    ++search.visits;
    if (std::cmp_less(count, std::popcount(parent.occupied))) {
        const float area = node(number).bounds().unitedWith(search.box).area();
        if (const float cost = growth_above + kCrowdingCost * area; cost < search.best_cost) {
            search.best_cost = cost;
            search.best_node = number;
        }
    }

    while (count > 0) {
        Candidate& best =
            *std::ranges::min_element(std::span(candidates).first(count), {}, &Candidate::rank);
        if (search.isWorthTrying(best.growth)) {
            findBestNode(best.number, best.growth, search);
        }
        best = candidates[--count];
    }
}

void DynamicBvh::addTo(std::uint32_t number, Entry entry) {
    while (std::popcount(node(number).occupied) == kWidth) {
        std::array<Entry, kWidth + 1> entries;
        for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
            entries[slot] = entryAt(number * kWidth + slot);
        }
        entries[kWidth] = entry;
        const std::size_t cut = splitEntries(entries);

        entry = refill(newNode(), std::span(entries).subspan(cut));
        if (number == 0) {
            refill(0, std::array{refill(newNode(), std::span(entries).first(cut)), entry});
            ++depth_;
            return;
        }
        const SlotId slot_id = infos_[number].slot_id;
        put(slot_id, refill(number, std::span(entries).first(cut)));
        number = slot_id / kWidth;
    }

    putInBestSlot(number, entry, node(number).bounds().unitedWith(entry.box));
    resetAreaLimit(number);
    refitUpFrom(number);
}

/// Takes the free slot that says best where the entry lies within `bounds`.
void DynamicBvh::putInBestSlot(std::uint32_t number, const Entry& entry, const FloatBox& bounds) {
    const Float4 offset = entry.box.middle() - bounds.middle();
    std::uint32_t best_slot = 0;
    float best_fit = -kFloatInfinity;
    for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
        const bool is_free = ((node(number).occupied >> slot) & 1) == 0;
        if (const float fit = fitOfSlot(offset, slot); is_free && fit > best_fit) {
            best_fit = fit;
            best_slot = slot;
        }
    }
    put(number * kWidth + best_slot, entry);
}

/// Gives a node these entries alone, and returns its summary.
DynamicBvh::Entry DynamicBvh::refill(std::uint32_t number, std::span<const Entry> entries) {
    for (std::uint32_t slot = 0; slot < kWidth; ++slot) {
        vacate(number * kWidth + slot);
    }
    const FloatBox bounds = boxOfEntries(entries);
    for (const Entry& entry : entries) {
        putInBestSlot(number, entry, bounds);
    }
    resetAreaLimit(number);
    return summarize(number);
}

std::uint32_t DynamicBvh::newNode() {
    const std::size_t number = infos_.size();
    if (number * sizeof(Node) == bvh_.block.size()) {
        LargeArray<std::byte> larger((number + number / 2 + 1) * sizeof(Node));
        std::memcpy(larger.data(), bvh_.block.data(), bvh_.block.size());
        bvh_.block = std::move(larger);
    }
    new (&bvh_.block[number * sizeof(Node)]) Node{};
    infos_.emplace_back();
    return static_cast<std::uint32_t>(number);
}

/// Sorts the entries along the axis where a cut leaves the least area, and returns that cut.
std::size_t DynamicBvh::splitEntries(std::span<Entry> entries) {
    const auto sort_along = [&](int axis) {
        std::ranges::sort(entries, {}, [&](const Entry& entry) {
            return std::pair<float, std::uint32_t>(entry.box.middle()[axis], entry.link.bits);
        });
    };

    float best_area = kFloatInfinity;
    int best_axis = 0;
    std::size_t best_cut = kMinSplitSide;
    for (int axis = 0; axis < 3; ++axis) {
        sort_along(axis);
        for (std::size_t cut = kMinSplitSide; cut + kMinSplitSide <= entries.size(); ++cut) {
            const float area =
                boxOfEntries(entries.first(cut)).area() + boxOfEntries(entries.subspan(cut)).area();
            if (area < best_area) {
                best_area = area;
                best_axis = axis;
                best_cut = cut;
            }
        }
    }
    sort_along(best_axis);
    return best_cut;
}

}  // namespace kouten::detail
