#pragma once

// Rounding boxes and triangles into the BVH's compact records.

#include <span>

#include "collision/src/bvh/bvh.h"
#include "collision/src/bvh/prim_ref.h"

namespace kouten::detail {

struct Child {
    FloatBox box;
    Link link;
};

inline FloatBox paddedForNode(const FloatBox& box) {
    return {box.min - Node::kPadding * magnitudes(box.min),
            box.max + Node::kPadding * magnitudes(box.max)};
}

/// Takes up to eight children.
Node packNode(std::span<const Child> children);

/// Takes up to eight references, and stores their whole triangles.
Leaf packLeaf(std::span<const PrimRef> refs, std::span<const Triangle> triangles,
              const BvhFrame& frame);

}  // namespace kouten::detail
