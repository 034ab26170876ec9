#include "collision/src/bvh/dynamic_bvh.h"

#include <algorithm>
#include <bit>

#include "collision/src/bvh/build.h"
#include "collision/src/bvh/packing.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// The frame reaches this many times as far as the boxes, so a box that flies off leaves it seldom.
constexpr double kFrameHeadroom = 16;

/// A frame shows details of 2^-44 of the width that it was built for. At this share of that width,
/// 16 bits are left.
constexpr float kMinWidthShare = 0x1p-28F;

/// A new BVH allows this many edits for each leaf and for each index, in use or not, as building it
/// takes time for both. A few more make a tiny one last too.
constexpr double kEditsPerLeaf = 0.75;
constexpr double kEditsPerIndex = 1.0 / 64;
constexpr double kSpareEdits = 16;

/// Refitting keeps the lowest nodes tight, but lets them drift apart.
constexpr double kEditsPerRefit = 1.0 / 32;

/// How many times its area a node may reach by refitting.
constexpr float kMaxAreaGrowth = 2;

float widthOfBox(const FloatBox& box) {
    return greatestOf(box.max - box.min)[0];
}

bool isSameFloatBox(const FloatBox& a, const FloatBox& b) {
    return sumOf((a.min != b.min) | (a.max != b.max)) == 0;
}

}  // namespace

DynamicBvh::DynamicBvh(std::span<const Item> items, std::span<const Aabb> boxes,
                       std::size_t index_count)
    : bvh_(buildBoxBvh(boxes, kFrameHeadroom)),
      infos_(bvh_.block.size() / sizeof(Node)),
      leaf_slots_(index_count, kNoSlot),
      edits_left_(kEditsPerLeaf * static_cast<double>(items.size()) +
                  kEditsPerIndex * static_cast<double>(index_count) + kSpareEdits),
      built_width_(widthOfBox(node(0).bounds())) {
    // Children come after their parents, so going backward finishes them first.
    std::vector<std::size_t> heights(infos_.size(), 1);
    for (auto number = static_cast<std::uint32_t>(infos_.size()); number-- > 0;) {
        for (std::uint32_t slots = node(number).occupied; slots != 0; slots &= slots - 1) {
            const SlotId slot_id = number * kWidth + std::countr_zero(slots);
            const Entry entry = entryAt(slot_id);
            if (entry.link.isLeaf()) {
                const Item& item = items[entry.link.index()];
                put(slot_id, {entry.box, Link::toLeaf(item.index), item.group});
            } else {
                put(slot_id, summarize(numberOf(entry.link)));
                heights[number] = std::max(heights[number], heights[numberOf(entry.link)] + 1);
            }
        }
        resetAreaLimit(number);
    }
    summarize(0);
    depth_ = heights[0];
}

bool DynamicBvh::canHold(const Aabb& box) const {
    return largestMagnitude(bvh_.frame.toBvh(box.min)) <= BvhFrame::kReach &&
           largestMagnitude(bvh_.frame.toBvh(box.max)) <= BvhFrame::kReach;
}

bool DynamicBvh::tryRefit(const Item& item, const Aabb& box) {
    const SlotId slot_id = leaf_slots_[item.index];
    const std::uint32_t number = slot_id / kWidth;
    const Entry leaf = leafFor(item, box);

    if (node(number).bounds().unitedWith(leaf.box).area() > infos_[number].area_limit) {
        return false;
    }
    put(slot_id, leaf);
    refitUpFrom(number);
    edits_left_ -= kEditsPerRefit;
    return true;
}

void DynamicBvh::remove(std::uint32_t index) {
    std::uint32_t number = leaf_slots_[index] / kWidth;
    vacate(leaf_slots_[index]);
    leaf_slots_[index] = kNoSlot;

    // An only child takes its node's place. The node lies idle until the next build.
    if (const std::uint32_t slots = node(number).occupied;
        number != 0 && std::has_single_bit(slots)) {
        const SlotId above = infos_[number].slot_id;
        put(above, entryAt(number * kWidth + std::countr_zero(slots)));
        number = above / kWidth;
    }
    refitUpFrom(number);
    edits_left_ -= 1;
}

bool DynamicBvh::needsRebuild(std::size_t further_edits) const {
    return edits_left_ < static_cast<double>(further_edits) || depth_ >= kMaxDepth;
}

bool DynamicBvh::hasShrunk() const {
    return widthOfBox(node(0).bounds()) < kMinWidthShare * built_width_;
}

std::size_t DynamicBvh::bytes() const {
    return bvh_.block.bytes() + infos_.capacity() * sizeof(NodeInfo) +
           leaf_slots_.capacity() * sizeof(SlotId);
}

DynamicBvh::Entry DynamicBvh::leafFor(const Item& item, const Aabb& box) const {
    return {paddedForNode(bvh_.frame.toBvh(box)), Link::toLeaf(item.index), item.group};
}

DynamicBvh::Entry DynamicBvh::entryAt(SlotId slot_id) const {
    const Node& parent = node(slot_id / kWidth);
    const std::size_t slot = slot_id % kWidth;
    return {parent.boxAt(slot), parent.children[slot], infos_[slot_id / kWidth].groups[slot]};
}

void DynamicBvh::put(SlotId slot_id, const Entry& entry) {
    Node& parent = node(slot_id / kWidth);
    const std::size_t slot = slot_id % kWidth;
    parent.setSlot(slot, entry.box, entry.link);
    parent.occupied |= 1U << slot;
    infos_[slot_id / kWidth].groups[slot] = entry.groups;
    if (entry.link.isLeaf()) {
        leaf_slots_[entry.link.index()] = slot_id;
    } else {
        infos_[numberOf(entry.link)].slot_id = slot_id;
    }
}

void DynamicBvh::vacate(SlotId slot_id) {
    Node& parent = node(slot_id / kWidth);
    const std::size_t slot = slot_id % kWidth;
    parent.setSlot(slot, FloatBox(), Link::end());
    parent.occupied &= ~(1U << slot);
    infos_[slot_id / kWidth].groups[slot] = 0;
}

/// Brings a node's own groups up to date, and returns what its parent should hold for it. A box
/// round padded boxes needs no padding of its own.
DynamicBvh::Entry DynamicBvh::summarize(std::uint32_t number) {
    std::uint32_t groups = 0;
    for (const std::uint32_t below : infos_[number].groups) {
        groups |= below;
    }
    node(number).groups = groups;
    return {node(number).bounds(), Link::toNode(number * kLinesPerNode), groups};
}

void DynamicBvh::refitUpFrom(std::uint32_t number) {
    for (Entry summary = summarize(number); number != 0; summary = summarize(number)) {
        const SlotId slot_id = infos_[number].slot_id;
        const Entry held = entryAt(slot_id);
        if (isSameFloatBox(held.box, summary.box) && held.groups == summary.groups) {
            return;
        }
        put(slot_id, summary);
        number = slot_id / kWidth;
    }
}

void DynamicBvh::resetAreaLimit(std::uint32_t number) {
    infos_[number].area_limit = kMaxAreaGrowth * node(number).bounds().area();
}

}  // namespace kouten::detail
