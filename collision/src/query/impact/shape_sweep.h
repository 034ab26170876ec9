#pragma once

#include <kouten/collision/sweep.h>

#include "collision/src/query/impact/advancement.h"
#include "collision/src/query/impact/moving_shape.h"

namespace kouten::detail {

/// The hit of a swept shape, which is B of the impact, on an object.
SweepHit sweepHitOf(const PairImpact& impact, const MovingShape& swept, std::uint32_t object);

}  // namespace kouten::detail
