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

/// Takes the indices of up to eight triangles.
Leaf packLeaf(std::span<const std::int32_t> members, std::span<const Triangle> triangles,
              const BvhFrame& frame);

}  // namespace kouten::detail
