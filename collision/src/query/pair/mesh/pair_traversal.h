#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "collision/src/query/pair/mesh/pair_goal.h"
#include "collision/src/query/pair/mesh/placed_mesh.h"

namespace kouten::detail {

using TrianglePairVisitor = std::function<void(std::uint32_t in_a, std::uint32_t in_b)>;

/// Visits every pair of triangles within `max_distance` of each other that the goal needs, and a
/// few more, the likeliest first. A pair may come more than once. The visitor may lower the
/// distance, and narrow the goal from Overlap.
void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, const PairGoal& goal,
                    const double& max_distance, const TrianglePairVisitor& visit);

inline constexpr std::uint32_t kNoGroup = 0xffffffff;

/// Visits the pairs of one mesh's own triangles that may cross, at least one way round. `groups`
/// has an entry for the index of each link, and two subtrees of one group are left out.
void visitOwnPairs(const PlacedMesh& mesh, std::span<const std::uint32_t> groups,
                   const TrianglePairVisitor& visit);

/// Calls `test(in_a, in_b)` for the pairs that may be within `reach`, until it says yes. None
/// follows that one.
template <typename Test>
bool findPairNear(const PlacedMesh& a, const PlacedMesh& b, const PairGoal& goal, double reach,
                  const Test& test) {
    double max_distance = reach;
    visitPairsNear(a, b, goal, max_distance, [&](std::uint32_t in_a, std::uint32_t in_b) {
        if (test(in_a, in_b)) {
            max_distance = kStopTraversal;
        }
    });
    return max_distance == kStopTraversal;
}

}  // namespace kouten::detail
