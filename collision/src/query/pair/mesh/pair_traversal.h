#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/query/pair/mesh/horizon.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

using TrianglePairVisitor = std::function<void(std::uint32_t in_a, std::uint32_t in_b)>;

enum class PairGoal {
    /// Every pair within a horizon that stays as it is, or any one of them.
    Meeting,

    /// The nearest pair, by a horizon that shrinks.
    Nearest,
};

/// Visits every pair of triangles within `horizon` of each other and a few beyond it, the likeliest
/// first. A pair may come more than once.
void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, PairGoal goal, const double& horizon,
                    const TrianglePairVisitor& visit);

/// Calls `test(in_a, in_b)` for the pairs that may be within `reach`, until it says yes.
template <typename Test>
bool findPairNear(const PlacedMesh& a, const PlacedMesh& b, double reach, const Test& test) {
    double horizon = reach;
    visitPairsNear(a, b, PairGoal::Meeting, horizon, [&](std::uint32_t in_a, std::uint32_t in_b) {
        if (test(in_a, in_b)) {
            horizon = kStopTraversal;
        }
    });
    return horizon == kStopTraversal;
}

}  // namespace kouten::detail
