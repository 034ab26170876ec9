#pragma once

#include <array>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// Calls `visit(link)` for each leaf whose box may meet `box`, but for subtrees that have none of
/// the groups in `mask`.
template <typename Visit>
void visitLeavesInBox(const Bvh& bvh, const Aabb& box, std::uint32_t mask, const Visit& visit) {
    // Beyond the frame there is nothing to meet, and float could overflow.
    const auto framed = [&](const Vec3& point) {
        return glm::clamp(bvh.frame.toBvh(point), -2 * BvhFrame::kReach, 2 * BvhFrame::kReach);
    };
    const FloatBox region = FloatBox::around(framed(box.min), framed(box.max));

    std::array<Link, kStackSize> stack;
    stack[0] = Bvh::root();
    for (std::size_t size = 1; size > 0;) {
        const Link link = stack[--size];
        if (link.isLeaf()) {
            visit(link);
            continue;
        }
        const Node& node = bvh.node(link);
        if ((node.groups & mask) == 0) {
            continue;
        }

        std::array<int, kWidth> is_apart{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (std::size_t slot = 0; slot < kWidth; ++slot) {
                is_apart[slot] |= node.planes[2 * axis][slot] > region.max[axis] ? 1 : 0;
                is_apart[slot] |= node.planes[2 * axis + 1][slot] < region.min[axis] ? 1 : 0;
            }
        }
        for (std::size_t slot = 0; slot < kWidth; ++slot) {
            stack[size] = node.children[slot];
            size += 1 - is_apart[slot];
        }
    }
}

}  // namespace kouten::detail
