#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "collision/src/query/impact/advancement.h"
#include "collision/src/query/impact/moving_shape.h"
#include "collision/src/query/impact/swept_boxes.h"

namespace kouten::detail {

/// What a traversal of two moving shapes looks for. Its visitor may lower `end` and `reach`.
struct SweptQuery {
    double end = 1;
    double reach = 0;

    /// Whether the nearest pairs come first, and not the earliest.
    bool seeks_nearest = false;

    /// Pairs that only slide along one of these may be left out.
    std::span<const SlidingAxis> sliding_axes = {};
};

/// Takes a triangle of each shape, which is 0 for a convex one, and when they may be within reach.
using SweptPairVisitor =
    std::function<void(std::uint32_t in_a, std::uint32_t in_b, const TimeRange& times)>;

/// Visits every pair of convex pieces for all the times up to the end at which it is within reach,
/// and a few more. A pair may come more than once.
void visitSweptPairs(const MovingShape& a, const MovingShape& b, const SweptQuery& query,
                     const SweptPairVisitor& visit);

}  // namespace kouten::detail
