#include "models/src/point_tree.h"

#include <algorithm>
#include <bit>

#include "core/src/predicates.h"

namespace kouten {

PointTree::PointTree(std::span<const Vec2> points)
    : leaf_count_(std::bit_ceil((points.size() + kLeafSize - 1) / kLeafSize)),
      boxes_(2 * leaf_count_),
      slot_of_point_(points.size()) {
    slots_.reserve(points.size());
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        slots_.push_back({points[point], point, false});
    }
    arrange(0, leaf_count_);
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        slot_of_point_[slots_[slot].point] = slot;
    }
}

void PointTree::arrange(std::size_t first_leaf, std::size_t leaf_count) {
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
    const std::size_t half = leaf_count / 2;
    std::nth_element(
        slots.data(), start_of(first_leaf + half), slots.data() + slots.size(),
        [axis](const Slot& a, const Slot& b) { return a.position[axis] < b.position[axis]; });
    arrange(first_leaf, half);
    arrange(first_leaf + half, half);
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

bool PointTree::liesOutsideAnEdge(const Box& box, const Region& triangle) {
    const Vec2* from = &triangle[2];
    for (const Vec2& to : triangle) {
        const Vec2 innermost(to.y > from->y ? box.low.x : box.high.x,
                             to.x > from->x ? box.high.y : box.low.y);
        if (innermost != to && innermost != *from && turnSign(*from, to, innermost) < 0) {
            return true;
        }
        from = &to;
    }
    return false;
}

}  // namespace kouten
