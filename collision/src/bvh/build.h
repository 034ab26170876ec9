#pragma once

#include <cstdint>
#include <span>

#include <kouten/collision/collider.h>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// The frame for the triangles named in `members`, which lie within `bounds`.
BvhFrame frameOfTriangles(std::span<const Triangle> triangles,
                          std::span<const std::uint32_t> members, const Aabb& bounds);

/// A BVH over the triangles named in `members`, which lie within `bounds`.
Bvh buildTriangleBvh(std::span<const Triangle> triangles, std::span<const std::uint32_t> members,
                     const Aabb& bounds, const ColliderOptions& options);

/// A BVH whose leaves have no record: each link holds the index of one box. Its frame reaches
/// `headroom` times as far as it needs to, which must be a power of two.
Bvh buildBoxBvh(std::span<const Aabb> boxes, double headroom = 1);

}  // namespace kouten::detail
