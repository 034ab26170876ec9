#pragma once

#include <cstdint>
#include <functional>

#include "collision/src/contact/mesh/horizon.h"
#include "collision/src/contact/mesh/placed_mesh.h"

namespace kouten::detail {

using TrianglePairVisitor = std::function<void(std::uint32_t in_a, std::uint32_t in_b)>;

/// Visits every pair of triangles within `horizon` of each other and a few beyond it, the likeliest
/// first. A tree with spatial splits may give a pair more than once.
void visitPairsNear(const PlacedMesh& a, const PlacedMesh& b, const double& horizon,
                    const TrianglePairVisitor& visit);

}  // namespace kouten::detail
