#pragma once

// The time of impact and the closest approach of any two moving shapes, as surfaces.

#include <optional>
#include <span>
#include <vector>

#include "collision/src/query/impact/advancement.h"
#include "collision/src/query/impact/moving_shape.h"

namespace kouten::detail {

/// The first time up to `end` at which they are `margin` apart. At 0, it is any pair that is.
std::optional<PairImpact> findFirstTouch(const MovingShape& a, const MovingShape& b, double end,
                                         double margin = 0);

/// Adds the normals along which they are in contact at time 0, if they are.
void addSlidingAxes(const MovingShape& a, const MovingShape& b, std::vector<SlidingAxis>& axes);

/// The first touch up to `end` that is no mere slide along one of the axes, nor one that leaves a
/// convex solid as deep in a triangle as it was.
std::optional<PairImpact> findFirstBlock(const MovingShape& a, const MovingShape& b, double end,
                                         std::span<const SlidingAxis> axes);

/// The same for shapes that intersect at time 0, by the way out of their solids alone. That out of
/// a single triangle may lead deeper in.
std::optional<PairImpact> findFirstBlockOfSolids(const MovingShape& a, const MovingShape& b);

/// The first touch or, if they start in contact, the first block.
std::optional<PairImpact> findImpact(const MovingShape& a, const MovingShape& b);

/// For shapes that never touch. Replaces `closest`, and says so, if they come clearly nearer.
bool findCloserApproach(const MovingShape& a, const MovingShape& b, TimeOfImpact& closest);

}  // namespace kouten::detail
