#pragma once

// Two triangles alone come apart in many ways, and the shortest is often sideways or backward for
// their meshes. This gives a meeting's manifold the normal that is likely to part the whole
// surfaces.

#include "collision/src/query/pair/contact_set.h"
#include "collision/src/query/pair/mesh/meeting.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// For triangles that only touch.
Footing settleTouch(Meeting& meeting, const PlacedMesh& a, const PlacedMesh& b);

}  // namespace kouten::detail
