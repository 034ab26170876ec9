#pragma once

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

Manifold relateMeshes(const PlacedMesh& a, const PlacedMesh& b, double tolerance,
                      const RelateOptions& options);

/// A quick test of their boxes, which needs no tolerance. If it says yes, both are validly placed.
bool areClearlyApart(const PlacedMesh& a, const PlacedMesh& b);

bool meshesCollide(const PlacedMesh& a, const PlacedMesh& b, double tolerance);

/// Whether the surfaces meet, and do more than touch there.
bool surfacesIntersect(const PlacedMesh& a, const PlacedMesh& b, double tolerance);

}  // namespace kouten::detail
