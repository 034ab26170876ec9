#pragma once

// Two triangles alone come apart in many ways, and the shortest is often sideways or backward for
// their meshes. This gives their manifold the normal that is likely to separate the whole surfaces,
// as in the handling of internal edges.

#include "collision/src/query/pair/contact_collector.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/query/pair/mesh/triangle_contact.h"

namespace kouten::detail {

/// For triangles that only touch.
NormalQuality correctNormal(TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b);

}  // namespace kouten::detail
