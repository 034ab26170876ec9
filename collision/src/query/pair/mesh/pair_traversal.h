#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

using TrianglePairVisitor = std::function<void(std::uint32_t in_a, std::uint32_t in_b)>;

enum class PairGoal {
    /// Every pair within a fixed distance, or any one of them.
    Overlap,

    /// The nearest pair, by a maximum distance that shrinks.
    Nearest,
};

/// Visits every pair of triangles within `max_distance` of each other and a few beyond it, the
/// likeliest first. A pair may come more than once.
void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, PairGoal goal,
                    const double& max_distance, const TrianglePairVisitor& visit);

/// Calls `test(in_a, in_b)` for the pairs that may be within `reach`, until it says yes. None
/// follows that one.
template <typename Test>
bool findPairNear(const PlacedMesh& a, const PlacedMesh& b, double reach, const Test& test) {
    double max_distance = reach;
    visitPairsNear(a, b, PairGoal::Overlap, max_distance,
                   [&](std::uint32_t in_a, std::uint32_t in_b) {
                       if (test(in_a, in_b)) {
                           max_distance = kStopTraversal;
                       }
                   });
    return max_distance == kStopTraversal;
}

}  // namespace kouten::detail
