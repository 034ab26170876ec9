#pragma once

#include <optional>
#include <span>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// The same hierarchy round triangles that have moved, in a frame that holds them. Empty if queries
/// would be much slower in it than they were when it was built.
std::optional<Bvh> refitTriangleBvh(const Bvh& old, std::span<const Triangle> triangles,
                                    const BvhFrame& frame, int threads);

/// By the surface area heuristic: how many boxes a ray meets, on average, if it meets the root.
float sahCostOf(const Bvh& bvh);

}  // namespace kouten::detail
