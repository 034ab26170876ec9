#pragma once

#include <cstddef>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// The penetration depth, the normal and the contacts of a mesh and a convex shape that are known
/// to intersect. `by_triangle` has the contacts of single triangles, the deepest first, or none.
Manifold penetrationOfConvex(const PlacedMesh& mesh, const Shape& convex, Manifold by_triangle,
                             double tolerance, std::size_t max_contacts);

}  // namespace kouten::detail
