#pragma once

// Pairs off half-edges, and joins the patches on either side, flipping one if need be.

#include "collision/src/solid/topology.h"

namespace kouten::detail {

/// Joins across the edges that leave no doubt: those with two faces that are not folded together.
void sewManifoldEdges(Topology& topology);

/// Joins across the rest: creases, and junctions of three or more faces. What stays open after
/// this is the rim of a hole.
void sewJunctions(Topology& topology);

}  // namespace kouten::detail
