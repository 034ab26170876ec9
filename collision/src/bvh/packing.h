#pragma once

// Rounding boxes and triangles into the BVH's compact records.

#include <span>

#include "collision/src/bvh/bvh.h"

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

/// Fills in all of a leaf but its `triangles`, and returns the box round the whole of each.
FloatBox quantizeLeaf(Leaf& leaf, std::span<const Triangle> triangles, const BvhFrame& frame);

}  // namespace kouten::detail
