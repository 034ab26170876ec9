#pragma once

// Pairs off half-edges, and joins the patches on either side, flipping one if need be.

#include "collision/src/query/solid/topology.h"

namespace kouten::detail {

/// Two faces that are folded together may be a sharp crease, or the two sides of one face.
enum class Folds { Leave, Sew };

/// Joins across the edges that have two faces.
void sewManifoldEdges(Topology& topology, Folds folds);

/// Joins across the rest: creases, and junctions of three or more faces. What stays open after
/// this is the rim of a hole.
void sewJunctions(Topology& topology);

}  // namespace kouten::detail
