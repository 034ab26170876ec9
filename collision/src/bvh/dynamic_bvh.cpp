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
constexpr float kLeastWidthShare = 0x1p-28F;

/// A new BVH bears this many edits for each leaf and for each index, in use or not, as building
/// it takes time for both. A few more make a tiny one last too.
constexpr double kEditsPerLeaf = 0.75;
constexpr double kEditsPerIndex = 1.0 / 64;
constexpr double kSpareEdits = 16;

/// Refitting keeps the lowest nodes tight, but lets them drift apart.
constexpr double kEditsPerRefit = 1.0 / 32;

/// How many times its area a node may reach by refitting.
constexpr float kMostStretch = 2;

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
      notes_(bvh_.block.size() / sizeof(Node)),
      leaf_places_(index_count, kNowhere),
      life_(kEditsPerLeaf * static_cast<double>(items.size()) +
            kEditsPerIndex * static_cast<double>(index_count) + kSpareEdits),
      built_width_(widthOfBox(boxOfNode(0))) {
    // Children come after their parents, so going backward finishes them first.
    std::vector<std::size_t> heights(notes_.size(), 1);
    for (auto number = static_cast<std::uint32_t>(notes_.size()); number-- > 0;) {
        for (std::uint32_t slots = node(number).occupied; slots != 0; slots &= slots - 1) {
            const Place place = number * kWidth + std::countr_zero(slots);
            const Member member = memberAt(place);
            if (member.link.isLeaf()) {
                const Item& item = items[member.link.index()];
                put(place, {member.box, Link::toLeaf(item.index), item.group});
            } else {
                put(place, summarize(numberOf(member.link)));
                heights[number] = std::max(heights[number], heights[numberOf(member.link)] + 1);
            }
        }
        allowStretch(number);
    }
    summarize(0);
    depth_ = heights[0];
}

bool DynamicBvh::canHold(const Aabb& box) const {
    return largestMagnitude(bvh_.frame.toBvh(box.min)) <= BvhFrame::kReach &&
           largestMagnitude(bvh_.frame.toBvh(box.max)) <= BvhFrame::kReach;
}

bool DynamicBvh::tryRefit(const Item& item, const Aabb& box) {
    const Place place = leaf_places_[item.index];
    const std::uint32_t number = place / kWidth;
    const Member leaf = leafFor(item, box);

    FloatBox stretched = boxOfNode(number);
    stretched.include(leaf.box);
    if (stretched.area() > notes_[number].area_limit) {
        return false;
    }
    put(place, leaf);
    refitUpFrom(number);
    life_ -= kEditsPerRefit;
    return true;
}

void DynamicBvh::remove(std::uint32_t index) {
    std::uint32_t number = leaf_places_[index] / kWidth;
    vacate(leaf_places_[index]);
    leaf_places_[index] = kNowhere;

    // An only child takes its node's place. The node lies idle until the next build.
    if (const std::uint32_t slots = node(number).occupied;
        number != 0 && std::has_single_bit(slots)) {
        const Place above = notes_[number].place;
        put(above, memberAt(number * kWidth + std::countr_zero(slots)));
        number = above / kWidth;
    }
    refitUpFrom(number);
    life_ -= 1;
}

bool DynamicBvh::isWorn(std::size_t further_edits) const {
    return life_ < static_cast<double>(further_edits) || depth_ >= kMaxDepth;
}

bool DynamicBvh::hasShrunk() const {
    return widthOfBox(boxOfNode(0)) < kLeastWidthShare * built_width_;
}

std::size_t DynamicBvh::bytes() const {
    return bvh_.block.bytes() + notes_.capacity() * sizeof(Notes) +
           leaf_places_.capacity() * sizeof(Place);
}

DynamicBvh::Member DynamicBvh::leafFor(const Item& item, const Aabb& box) const {
    return {paddedForNode(bvh_.frame.toBvh(box)), Link::toLeaf(item.index), item.group};
}

DynamicBvh::Member DynamicBvh::memberAt(Place place) const {
    const Node& parent = node(place / kWidth);
    const std::size_t slot = place % kWidth;
    return {parent.boxAt(slot), parent.children[slot], notes_[place / kWidth].groups[slot]};
}

FloatBox DynamicBvh::boxOfNode(std::uint32_t number) const {
    // The boxes of empty slots are inside out, so they add nothing.
    FloatBox box;
    for (std::size_t slot = 0; slot < kWidth; ++slot) {
        box.include(node(number).boxAt(slot));
    }
    return box;
}

void DynamicBvh::put(Place place, const Member& member) {
    Node& parent = node(place / kWidth);
    const std::size_t slot = place % kWidth;
    parent.setSlot(slot, member.box, member.link);
    parent.occupied |= 1U << slot;
    notes_[place / kWidth].groups[slot] = member.groups;
    if (member.link.isLeaf()) {
        leaf_places_[member.link.index()] = place;
    } else {
        notes_[numberOf(member.link)].place = place;
    }
}

void DynamicBvh::vacate(Place place) {
    Node& parent = node(place / kWidth);
    const std::size_t slot = place % kWidth;
    parent.setSlot(slot, FloatBox(), Link::end());
    parent.occupied &= ~(1U << slot);
    notes_[place / kWidth].groups[slot] = 0;
}

/// Brings a node's own groups up to date, and returns what its parent should hold for it. A box
/// round padded boxes needs no padding of its own.
DynamicBvh::Member DynamicBvh::summarize(std::uint32_t number) {
    std::uint32_t groups = 0;
    for (const std::uint32_t below : notes_[number].groups) {
        groups |= below;
    }
    node(number).groups = groups;
    return {boxOfNode(number), Link::toNode(number * kLinesPerNode), groups};
}

void DynamicBvh::refitUpFrom(std::uint32_t number) {
    for (Member summary = summarize(number); number != 0; summary = summarize(number)) {
        const Place place = notes_[number].place;
        const Member held = memberAt(place);
        if (isSameFloatBox(held.box, summary.box) && held.groups == summary.groups) {
            return;
        }
        put(place, summary);
        number = place / kWidth;
    }
}

void DynamicBvh::allowStretch(std::uint32_t number) {
    notes_[number].area_limit = kMostStretch * boxOfNode(number).area();
}

}  // namespace kouten::detail
