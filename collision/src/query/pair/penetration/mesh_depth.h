#pragma once

#include <cstddef>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// The penetration depth, normal and contacts of two meshes that are known to intersect at
/// `witness`.
Manifold penetrationOfMeshes(const PlacedMesh& a, const PlacedMesh& b, const Vec3& witness,
                             double tolerance, std::size_t max_contacts);

}  // namespace kouten::detail
