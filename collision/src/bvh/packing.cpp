#include "collision/src/bvh/packing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <kouten/collision/target.h>

#include "core/src/geometry/vectors.h"
#include "core/src/platform/short_vectors.h"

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

    constexpr int kMaxPasses = 3;
    SlotAssignment assignment;
    std::iota(assignment.begin(), assignment.end(), 0);
    bool has_changed = true;
    for (int pass = 0; pass < kMaxPasses && std::exchange(has_changed, false); ++pass) {
        for (std::size_t a = 0; a < kWidth; ++a) {
            for (std::size_t b = a + 1; b < kWidth; ++b) {
                if (fit[assignment[a]][b] + fit[assignment[b]][a] >
                    fit[assignment[a]][a] + fit[assignment[b]][b]) {
                    std::swap(assignment[a], assignment[b]);
                    has_changed = true;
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

FloatBox quantizeLeaf(Leaf& leaf, std::span<const Triangle> triangles, const BvhFrame& frame) {
    constexpr double kLastCell = 65535;

    // With smaller cells, the triangle test could overflow float.
    constexpr double kSmallestCell = 0x1p-16;

    // Two lanes at a time. The empty ones repeat the first triangle, which leaves the box as it is.
    constexpr std::size_t kPairs = kWidth / 2;
    std::array<const Triangle*, kWidth> lanes{};
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
        const std::int32_t own = leaf.triangles[lane];
        lanes[lane] = &triangles[own != Leaf::kEmptyLane ? own : leaf.triangles[0]];
    }

    std::array<std::array<std::array<Double2, kPairs>, 3>, 3> corners;
    Aabb box;
    for (int axis = 0; axis < 3; ++axis) {
        Double2 low{kInfinity, kInfinity};
        Double2 high = -low;
        for (int corner = 0; corner < 3; ++corner) {
            for (std::size_t pair = 0; pair < kPairs; ++pair) {
                const Double2 own{(*lanes[2 * pair])[corner][axis],
                                  (*lanes[2 * pair + 1])[corner][axis]};
                const Double2 framed = (own - frame.center[axis]) * frame.scale;
                corners[axis][corner][pair] = framed;
                low = framed < low ? framed : low;
                high = framed > high ? framed : high;
            }
        }
        box.min[axis] = std::min(low[0], low[1]);
        box.max[axis] = std::max(high[0], high[1]);
    }

    leaf.origin = {floatBelow(box.min.x), floatBelow(box.min.y), floatBelow(box.min.z)};
    const Vec3 origin(leaf.origin[0], leaf.origin[1], leaf.origin[2]);
    const double cell = std::max(largestMagnitude(box.max - origin) / kLastCell, kSmallestCell);
    leaf.cells_per_unit = floatBelow(1 / cell);
    const double cells_per_unit = leaf.cells_per_unit;

    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 3; ++corner) {
            std::array<Int2, kPairs> cells;
            for (std::size_t pair = 0; pair < kPairs; ++pair) {
                const Double2 offset = corners[axis][corner][pair] - origin[axis];
                cells[pair] = convertLanes<Int2>(offset * cells_per_unit + 0.5);
            }
            std::ranges::copy(std::bit_cast<std::array<std::int32_t, kWidth>>(cells),
                              leaf.corners[axis][corner].begin());
        }
    }
    return FloatBox::around(box.min, box.max);
}

}  // namespace kouten::detail
