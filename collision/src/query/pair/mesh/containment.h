#pragma once

// How a mesh's solid holds what meets none of its triangles.

#include <optional>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

struct Containment {
    /// Intersecting if a shape is only partly inside: by some of its components, or through a hole.
    Relation relation = Relation::Separate;

    /// Unless they are separate, a point that is in both, and a likely direction for B to leave in.
    Vec3 point{0};
    std::optional<Vec3> exit_direction;
};

/// `depth` is how far inside a point must be to count: the tolerance if the surfaces touch, or 0.
Containment containmentOf(const PlacedMesh& a, const PlacedMesh& b, double tolerance, double depth);
Containment containmentOf(const PlacedMesh& mesh, const Shape& convex, double tolerance,
                          double depth);

}  // namespace kouten::detail
