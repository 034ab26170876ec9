#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// Visits every triangle within `max_distance` of a convex solid and a few beyond it, the nearest
/// first. A BVH with spatial splits may give a triangle more than once.
void visitTrianglesNear(const PlacedMesh& mesh, const Shape& convex, const double& max_distance,
                        const std::function<void(std::uint32_t triangle)>& visit);

/// Calls `test(triangle)` for those that may be within `reach`, until it says yes.
template <typename Test>
bool findTriangleNear(const PlacedMesh& mesh, const Shape& convex, double reach, const Test& test) {
    double max_distance = reach;
    visitTrianglesNear(mesh, convex, max_distance, [&](std::uint32_t triangle) {
        if (test(triangle)) {
            max_distance = kStopTraversal;
        }
    });
    return max_distance == kStopTraversal;
}

}  // namespace kouten::detail
