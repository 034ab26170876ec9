#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

/// Visits every triangle within `horizon` of a convex solid and a few beyond it, the nearest first.
/// A BVH with spatial splits may give a triangle more than once.
void visitTrianglesNear(const PlacedMesh& mesh, const Shape& convex, const double& horizon,
                        const std::function<void(std::uint32_t triangle)>& visit);

/// Calls `test(triangle)` for those that may be within `reach`, until it says yes.
template <typename Test>
bool findTriangleNear(const PlacedMesh& mesh, const Shape& convex, double reach, const Test& test) {
    double horizon = reach;
    visitTrianglesNear(mesh, convex, horizon, [&](std::uint32_t triangle) {
        if (test(triangle)) {
            horizon = kStopTraversal;
        }
    });
    return horizon == kStopTraversal;
}

}  // namespace kouten::detail
