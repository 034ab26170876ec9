#include "collision/src/bvh/packing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <kouten/collision/target.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// Which child sits in each slot; numbers past the last child stand for empty slots.
using SlotAssignment = std::array<std::size_t, kWidth>;

/// Places each child as far toward its own corner of the node as the others allow.
SlotAssignment assignSlots(std::span<const Child> children, const FloatBox& bounds) {
    std::array<std::array<float, kWidth>, kWidth> fit{};
    for (std::size_t child = 0; child < children.size(); ++child) {
        const Float4 offset = children[child].box.middle() - bounds.middle();
        for (std::size_t slot = 0; slot < kWidth; ++slot) {
            fit[child][slot] = fitOfSlot(offset, slot);
        }
    }

    constexpr int kPasses = 3;
    SlotAssignment assignment;
    std::iota(assignment.begin(), assignment.end(), 0);
    for (int pass = 0; pass < kPasses; ++pass) {
        for (std::size_t a = 0; a < kWidth; ++a) {
            for (std::size_t b = a + 1; b < kWidth; ++b) {
                if (fit[assignment[a]][b] + fit[assignment[b]][a] >
                    fit[assignment[a]][a] + fit[assignment[b]][b]) {
                    std::swap(assignment[a], assignment[b]);
                }
            }
        }
    }
    return assignment;
}

/// A float at or below the value.
float floatBelow(double value) {
    return roundedToFloat(value - 2 * kFloatRoundoff * std::abs(value) - 0x1p-60);
}

}  // namespace

Node packNode(std::span<const Child> children) {
    FloatBox bounds;
    for (const Child& child : children) {
        bounds.include(child.box);
    }
    const SlotAssignment assignment = assignSlots(children, bounds);

    Node node{};
    node.groups = kAllGroups;
    for (std::size_t slot = 0; slot < kWidth; ++slot) {
        if (assignment[slot] < children.size()) {
            const Child& child = children[assignment[slot]];
            node.setSlot(slot, paddedForNode(child.box), child.link);
            node.occupied |= 1U << slot;
        } else {
            node.setSlot(slot, FloatBox(), Link::end());
        }
    }
    return node;
}

Leaf packLeaf(std::span<const std::int32_t> members, std::span<const Triangle> triangles,
              const BvhFrame& frame) {
    constexpr double kLastCell = 65535;

    // With smaller cells, the triangle test could overflow float.
    constexpr double kSmallestCell = 0x1p-16;

    std::array<Triangle, kWidth> corners;
    Vec3 low(kInfinity);
    Vec3 high(-kInfinity);
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        for (int corner = 0; corner < 3; ++corner) {
            corners[lane][corner] = frame.toBvh(triangles[members[lane]][corner]);
            low = glm::min(low, corners[lane][corner]);
            high = glm::max(high, corners[lane][corner]);
        }
    }

    Leaf leaf{};
    leaf.origin = {floatBelow(low.x), floatBelow(low.y), floatBelow(low.z)};
    const Vec3 origin(leaf.origin[0], leaf.origin[1], leaf.origin[2]);
    const double cell = std::max(largestMagnitude(high - origin) / kLastCell, kSmallestCell);
    leaf.cells_per_unit = floatBelow(1 / cell);

    leaf.triangles.fill(Leaf::kEmptyLane);
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        leaf.triangles[lane] = members[lane];
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3 nearest =
                (corners[lane][corner] - origin) * double{leaf.cells_per_unit} + 0.5;
            for (int axis = 0; axis < 3; ++axis) {
                leaf.corners[axis][corner][lane] = static_cast<std::uint16_t>(nearest[axis]);
            }
        }
    }
    return leaf;
}

}  // namespace kouten::detail
