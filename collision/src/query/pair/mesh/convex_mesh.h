#pragma once

// A mesh, which is A, against a valid convex solid.

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

Manifold relateMeshToConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance,
                            const RelateOptions& options);

bool meshCollidesWithConvex(const PlacedMesh& mesh, const Shape& convex, double tolerance);

/// Whether a convex shape is too thin to have an inside.
bool isFlatShape(const Shape& convex, double tolerance);

/// For a shape that overlaps no single triangle of the mesh.
bool overlapsDespiteTouching(const PlacedMesh& mesh, const Shape& convex, double tolerance);

}  // namespace kouten::detail
