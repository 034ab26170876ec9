#pragma once

// EPA: the penetration depth of two convex sets, by van den Bergen's expanding polytope algorithm.

#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/convex/simplex.h"

namespace kouten::detail::convex {

/// Finds the shortest vector from the origin to the surface of a Minkowski difference, which may be
/// flat. `start` must have reached the origin.
///
/// It needs no limit on its steps. Which faces see a new vertex is decided exactly, so the polytope
/// stays convex and gains, at each step, another of the difference's finitely many vertices.
Separation runEpa(const MinkowskiDifference& difference, const Simplex& start);

}  // namespace kouten::detail::convex
