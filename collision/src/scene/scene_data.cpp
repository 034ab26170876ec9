#include "collision/src/scene/scene_data.h"

#include <utility>

#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/tolerance.h"

namespace kouten::detail {

double ObjectView::placementError() const {
    // A dozen roundings there and back, and as many again to spare.
    constexpr double kRoundings = 32;

    if (placement == nullptr) {
        return 0;
    }
    return kRoundings * kRoundoff * largestPlacedTerm(model.bounds, *placement);
}

Aabb touchBox(const Shape& shape) {
    const Aabb box = boundingBox(shape);
    const double margin = touchMargin(shape);
    return {box.min - margin, box.max + margin};
}

void SceneData::set(std::uint32_t index, const SceneEntry& entry, const Aabb& box) {
    if (index == entries_.size()) {
        entries_.emplace_back();
        boxes_.emplace_back();
        is_pending_.push_back(false);
    }
    entries_[index] = entry;
    boxes_[index] = box;

    if (!is_pending_[index]) {
        pending_.push_back(index);
        is_pending_[index] = true;
        is_current_.store(false, std::memory_order_relaxed);
    }
}

void SceneData::catchUp() const {
    const std::scoped_lock lock(catching_up_);
    if (is_current_.load(std::memory_order_relaxed)) {
        return;
    }

    // If memory runs out half way through an edit, the next call starts afresh.
    if (!std::exchange(is_editable_, false) || !tryEditing()) {
        rebuild();
    }
    for (const std::uint32_t index : pending_) {
        is_pending_[index] = false;
    }
    pending_.clear();
    is_editable_ = true;
    is_current_.store(true, std::memory_order_release);
}

/// Returns false, with the work left undone, if a new BVH is needed or would cost less.
bool SceneData::tryEditing() const {
    std::vector<std::uint32_t> unsettled;
    for (const std::uint32_t index : pending_) {
        const SceneEntry& entry = entries_[index];
        if (!entry.isVacant() && !bvh_.canHold(boxes_[index])) {
            return false;
        }
        if (entry.isVacant() || !bvh_.contains(index) ||
            !bvh_.tryRefit({index, entry.group}, boxes_[index])) {
            unsettled.push_back(index);
        }
        if (bvh_.needsRebuild(2 * unsettled.size())) {
            return false;
        }
    }

    for (const std::uint32_t index : unsettled) {
        if (bvh_.contains(index)) {
            bvh_.remove(index);
        }
    }
    for (const std::uint32_t index : unsettled) {
        if (bvh_.needsRebuild()) {
            return false;
        }
        if (!entries_[index].isVacant()) {
            bvh_.insert({index, entries_[index].group}, boxes_[index]);
        }
    }
    return !bvh_.hasShrunk();
}

void SceneData::rebuild() const {
    std::vector<DynamicBvh::Item> items;
    std::vector<Aabb> boxes;
    items.reserve(entries_.size());
    boxes.reserve(entries_.size());
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (!entries_[index].isVacant()) {
            items.push_back({index, entries_[index].group});
            boxes.push_back(boxes_[index]);
        }
    }
    bvh_ = DynamicBvh(items, boxes, entries_.size());
}

std::size_t SceneData::bytes() const {
    const std::scoped_lock lock(catching_up_);
    return entries_.capacity() * sizeof(SceneEntry) + boxes_.capacity() * sizeof(Aabb) +
           pending_.capacity() * sizeof(std::uint32_t) + is_pending_.capacity() / 8 + bvh_.bytes() +
           moves_.bytes();
}

}  // namespace kouten::detail
