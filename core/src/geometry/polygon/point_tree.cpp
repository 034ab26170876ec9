#include "core/src/geometry/polygon/point_tree.h"

#include <algorithm>
#include <bit>

#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten {

PointTree::PointTree(std::span<const Vec2> points)
    : leaf_count_(std::bit_ceil((points.size() + kLeafSize - 1) / kLeafSize)),
      boxes_(2 * leaf_count_),
      strips_(leaf_count_),
      slot_of_point_(points.size()) {
    slots_.reserve(points.size());
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        slots_.push_back({points[point], point, false});
    }
    arrange(1, 0, leaf_count_);
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        slot_of_point_[slots_[slot].point] = slot;
    }
}

/// `axis` is that of the box's longer side. Nothing, if the box is nearly as tight.
std::optional<PointTree::Strip> PointTree::stripRound(std::span<const Slot> slots, const Box& box,
                                                      int axis) {
    const auto [first, last] = std::minmax_element(
        slots.begin(), slots.end(),
        [axis](const Slot& a, const Slot& b) { return a.position[axis] < b.position[axis]; });
    const Vec2 chord = last->position - first->position;
    if (chord[axis] == 0) {
        return std::nullopt;
    }

    const int across = 1 - axis;
    const double slope = chord[across] / chord[axis];
    Vec2 below(0);
    Vec2 above(0);
    for (const Slot& slot : slots) {
        const Vec2 offset = slot.position - first->position;
        const double height = offset[across] - slope * offset[axis];
        below[across] = std::min(below[across], height);
        above[across] = std::max(above[across], height);
    }

    // The slope is at most 1, so each of the ten roundings on the way to a corner is of a value at
    // most five times the largest coordinate.
    const Vec2 reach = glm::max(-box.low, box.high);
    const double error =
        50 * kRoundoff * std::max(reach.x, reach.y) + std::numeric_limits<double>::min();
    below[across] -= error;
    above[across] += error;
    if (2 * (above - below)[across] > (box.high - box.low)[across]) {
        return std::nullopt;
    }
    return Strip{first->position + above, last->position + below, first->position + below,
                 last->position + above};
}

void PointTree::arrange(std::size_t node, std::size_t first_leaf, std::size_t leaf_count) {
    const auto start_of = [&](std::size_t leaf) {
        return slots_.data() + std::min(leaf * kLeafSize, slots_.size());
    };
    const std::span<Slot> slots(start_of(first_leaf), start_of(first_leaf + leaf_count));
    if (slots.size() <= kLeafSize) {
        return;
    }

    Box box;
    for (const Slot& slot : slots) {
        box.include({slot.position, slot.position});
    }
    const int axis = box.high.x - box.low.x > box.high.y - box.low.y ? 0 : 1;
    strips_[node] = stripRound(slots, box, axis);

    const std::size_t half = leaf_count / 2;
    std::nth_element(
        slots.data(), start_of(first_leaf + half), slots.data() + slots.size(),
        [axis](const Slot& a, const Slot& b) { return a.position[axis] < b.position[axis]; });
    arrange(2 * node, first_leaf, half);
    arrange(2 * node + 1, first_leaf + half, half);
}

std::span<const PointTree::Slot> PointTree::slotsOfLeaf(std::size_t node) const {
    const std::size_t first = (node - leaf_count_) * kLeafSize;
    return std::span(slots_).subspan(first, std::min(kLeafSize, slots_.size() - first));
}

void PointTree::setOn(std::uint32_t point, bool is_on) {
    Slot& changed = slots_[slot_of_point_[point]];
    if (changed.is_on == is_on) {
        return;
    }
    changed.is_on = is_on;

    std::size_t node = leaf_count_ + slot_of_point_[point] / kLeafSize;
    Box box;
    for (const Slot& slot : slotsOfLeaf(node)) {
        if (slot.is_on) {
            box.include({slot.position, slot.position});
        }
    }
    for (; node > 0 && boxes_[node] != box; node /= 2) {
        boxes_[node] = box;
        box.include(boxes_[node ^ 1]);
    }
}

bool PointTree::liesOutsideAnEdge(std::size_t node, const Region& triangle) const {
    const Box& box = boxes_[node];
    const Strip* strip = node < leaf_count_ && strips_[node] ? &*strips_[node] : nullptr;

    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec2& from = triangle[edge];
        const Vec2& to = triangle[edge < 2 ? edge + 1 : 0];
        const auto is_outside = [&](const Vec2& point) {
            return point != to && point != from && turnSign(from, to, point) < 0;
        };
        const Vec2 innermost(to.y > from.y ? box.low.x : box.high.x,
                             to.x > from.x ? box.high.y : box.low.y);
        if (is_outside(innermost) ||
            (strip != nullptr && std::all_of(strip->begin(), strip->end(), is_outside))) {
            return true;
        }
    }
    return false;
}

}  // namespace kouten
