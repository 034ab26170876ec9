#pragma once

#include "collision/src/solid/duplicate_faces.h"
#include "collision/src/solid/topology.h"

namespace kouten::detail {

/// Gives the two sides of each seam the same edges, ready to be sewn. A seam is a crack of which
/// the width is at most `tolerance` of the length of the edges along it: its vertices are a little
/// apart, or lie on the edges of the other side as T-junctions. Says whether it found any.
bool closeSeams(Topology& topology, const DuplicateFaces& duplicates, double tolerance);

}  // namespace kouten::detail
