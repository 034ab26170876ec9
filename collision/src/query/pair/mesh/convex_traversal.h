#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/query/pair/mesh/horizon.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// Visits every triangle within `horizon` of a convex solid and a few beyond it, the nearest first.
/// A BVH with spatial splits may give a triangle more than once.
void visitTrianglesNear(const PlacedMesh& mesh, const Shape& convex, const double& horizon,
                        const std::function<void(std::uint32_t triangle)>& visit);

}  // namespace kouten::detail
