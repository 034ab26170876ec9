#pragma once

// The BVH that every query traverses: eight children to a node, eight triangles to a leaf.
//
// It is only a filter. Its boxes are rounded to float and its corners to 16 bits, so that much of
// it stays in the cache, and whatever they cannot prove is left to the model's own double
// coordinates.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/ext/matrix_float3x3.hpp>

#include <kouten/collision/bounds.h>

#include "collision/src/base/large_array.h"
#include "collision/src/bvh/float_box.h"
#include "core/src/platform/compiler.h"

namespace kouten::detail {

/// The children of a node, and the triangles of a leaf.
inline constexpr std::size_t kWidth = 8;

/// The most nodes on a path from the root, which the builder enforces.
inline constexpr std::size_t kMaxDepth = 64;

/// Enough for the siblings left behind at every level, and for one full store above them.
inline constexpr std::size_t kStackSize = (kWidth - 1) * kMaxDepth + 2 * kWidth;

inline constexpr std::size_t kCacheLine = 64;

/// The coordinates that a BVH is stored in: centred on the model, so that float keeps its detail
/// wherever it stands, and scaled by a power of two to lie within kReach of the origin.
struct BvhFrame {
    /// Leaves float room both for products of three lengths and for details 2^46 times smaller.
    static constexpr double kReach = 0x1p30;

    Vec3 center{0};
    double scale = 1;

    static BvhFrame fitting(const Aabb& bounds, const Vec3& center);

    Vec3 toBvh(const Vec3& point) const { return (point - center) * scale; }

    Vec3 fromBvh(const Vec3& point) const { return point / scale + center; }

    Triangle toBvh(const Triangle& corners) const {
        return {toBvh(corners[0]), toBvh(corners[1]), toBvh(corners[2])};
    }

    FloatBox toBvh(const Aabb& box) const {
        return FloatBox::around(toBvh(box.min), toBvh(box.max));
    }
};

/// Names a node or a leaf, or marks the end of a traversal. The two low bits tell which. Those from
/// the fourth up count cache lines from the start of the BVH; in a scene's leaves they are an
/// object's index. So a link times 8 is an address, which the processor works out for free.
struct Link {
    static constexpr std::uint32_t kLeafBit = 1;
    static constexpr std::uint32_t kEndBit = 2;
    static constexpr std::size_t kBytesPerUnit = kCacheLine >> 3;
    static constexpr std::size_t kMaxIndex = (std::size_t{1} << 29) - 1;

    std::uint32_t bits;

    static Link toNode(std::size_t line) { return {static_cast<std::uint32_t>(line << 3)}; }

    static Link toLeaf(std::size_t line) { return {toNode(line).bits | kLeafBit}; }

    static Link end() { return {kEndBit}; }

    bool isNode() const { return (bits & (kLeafBit | kEndBit)) == 0; }

    bool isLeaf() const { return (bits & kLeafBit) != 0; }

    bool isEnd() const { return (bits & kEndBit) != 0; }

    std::uint32_t index() const { return bits >> 3; }
};

/// Eight boxes, stored axis by axis so that a ray tests them all at once. Those of unused slots are
/// inside out and infinite.
///
/// Each plane is moved outward by kPadding times its own coordinate, which pays for the box's
/// share of the rounding in a box test.
struct ChildBoxes {
    static constexpr float kPadding = 16 * kFloatRoundoff;

    /// Row 2a holds the low planes on axis a, and row 2a + 1 the high ones.
    std::array<std::array<float, kWidth>, 6> planes;

    FloatBox boxAt(std::size_t slot) const {
        return {Float4{planes[0][slot], planes[2][slot], planes[4][slot]},
                Float4{planes[1][slot], planes[3][slot], planes[5][slot]}};
    }

    Aabb boxOfChild(std::size_t slot) const {
        return {{planes[0][slot], planes[2][slot], planes[4][slot]},
                {planes[1][slot], planes[3][slot], planes[5][slot]}};
    }

    FloatBox bounds() const {
        FloatBox all;
        for (std::size_t slot = 0; slot < kWidth; ++slot) {
            all.include(boxAt(slot));
        }
        return all;
    }

    float areaOfBoxes() const {
        float area = 0;
        for (std::size_t slot = 0; slot < kWidth; ++slot) {
            area += boxAt(slot).area();
        }
        return area;
    }

    /// The box must be padded already.
    void setBox(std::size_t slot, const FloatBox& box) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            planes[2 * axis][slot] = box.min[axis];
            planes[2 * axis + 1][slot] = box.max[axis];
        }
    }
};

/// A child's slot says where it lies: bit a is set if it is toward the high end of axis a. A ray
/// whose direction has the sign bits s therefore meets the slots roughly in the order k ^ s.
struct alignas(kCacheLine) Node : ChildBoxes {
    std::array<Link, kWidth> children;

    /// A bit for each slot in use.
    std::uint32_t occupied;

    /// Among a scene's objects, every group that is found below this node. Otherwise all of them.
    std::uint32_t groups;

    /// Counts from 1 in Bvh::oriented, or is 0 if the node has no oriented boxes.
    std::uint32_t oriented_number;

    /// Leaves `occupied` as it is.
    void setSlot(std::size_t slot, const FloatBox& box, Link child) {
        children[slot] = child;
        setBox(slot, box);
    }
};

/// A second box round each child of a node, along axes that suit its triangles. Axis-aligned boxes
/// cannot tell long slanted triangles apart, such as those of a tilted shaft or a fan.
struct alignas(kCacheLine) OrientedBoxes : ChildBoxes {
    /// The boxes hold point * axes, for each point of a child in the BVH's frame. That is so for
    /// these very floats, whose columns are orthonormal but for one rounding of each entry.
    glm::mat3 axes;
};

/// How well a slot suits a child that lies at this offset from the middle of its node.
inline float fitOfSlot(Float4 offset, std::size_t slot) {
    float fit = 0;
    for (int axis = 0; axis < 3; ++axis) {
        fit += ((slot >> axis) & 1) != 0 ? offset[axis] : -offset[axis];
    }
    return fit;
}

/// Up to eight triangles, a lane each, with their corners rounded to the nearest point of a 16-bit
/// grid.
struct alignas(kCacheLine) Leaf {
    static constexpr std::int32_t kEmptyLane = -1;

    /// By axis, then corner. A corner lies within half a cell of origin + value / cells_per_unit.
    std::array<std::array<std::array<std::uint16_t, kWidth>, 3>, 3> corners;
    std::array<float, 3> origin;
    float cells_per_unit;

    /// The empty lanes come last.
    std::array<std::int32_t, kWidth> triangles;

    std::span<const std::int32_t> filledTriangles() const {
        return {triangles.begin(), std::ranges::find(triangles, kEmptyLane)};
    }
};

static_assert(sizeof(Node) == 4 * kCacheLine && sizeof(Leaf) == 3 * kCacheLine);

/// The records of a BVH, by their links. It is one pointer, so a kernel can keep it in a register.
struct Records {
    const std::byte* block;

    const Node& node(Link link) const { return *reinterpret_cast<const Node*>(near(link)); }

    const Leaf& leaf(Link link) const {
        return *reinterpret_cast<const Leaf*>(near(link) - Link::kLeafBit * Link::kBytesPerUnit);
    }

    /// Starts fetching a record of any kind. A leaf is one line shorter than a node.
    KOUTEN_ALWAYS_INLINE void prefetch(Link link) const {
        prefetchLine(near(link));
        prefetchLine(near(link) + kCacheLine);
        prefetchLine(near(link) + 2 * kCacheLine);
        prefetchLine(near(link) + (link.isLeaf() ? 2 : 3) * kCacheLine);
    }

private:
    /// An address in the record's first line.
    const std::byte* near(Link link) const { return block + link.bits * Link::kBytesPerUnit; }
};

/// Nodes and leaves in one block, depth first. The root is always a node.
struct Bvh {
    BvhFrame frame;
    LargeArray<std::byte> block;
    std::vector<OrientedBoxes> oriented = {};

    /// Of a BVH of triangles: its SAH cost before any refit.
    float built_cost = 0;

    static Link root() { return Link::toNode(0); }

    bool isEmpty() const { return node(root()).occupied == 0; }

    Records records() const { return {block.data()}; }

    const Node& node(Link link) const { return records().node(link); }

    Node& node(Link link) { return *reinterpret_cast<Node*>(&block[link.index() * kCacheLine]); }

    const Leaf& leaf(Link link) const { return records().leaf(link); }

    /// Null if the node has none.
    const OrientedBoxes* orientedBoxesOf(const Node& node) const {
        return node.oriented_number != 0 ? &oriented[node.oriented_number - 1] : nullptr;
    }

    std::size_t bytes() const { return block.bytes() + oriented.size() * sizeof(OrientedBoxes); }
};

}  // namespace kouten::detail
