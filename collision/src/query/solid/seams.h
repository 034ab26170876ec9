#pragma once

// A seam is a crack whose sides were meant to be one: their vertices are a little apart, or lie on
// the other side's edges as T-junctions. Closing it gives both sides the same edges, ready to be
// sewn. A tolerance here is the width of a crack, as a share of the length of the edges along it.

#include <algorithm>
#include <array>
#include <vector>

#include "collision/src/base/disjoint_sets.h"
#include "collision/src/query/solid/duplicate_faces.h"
#include "collision/src/query/solid/topology.h"

namespace kouten::detail {

/// Narrow seams go first, so that a face meets its own neighbour before any that is merely near.
inline constexpr std::array kSeamTolerances{1e-3, 0.03, 0.15};

/// Merges border vertices that are near each other.
class VertexWelder {
public:
    VertexWelder(Topology& topology, const DuplicateFaces& duplicates)
        : topology_(topology), duplicates_(duplicates) {}

    /// Says whether it found any.
    bool weld(double tolerance);

private:
    Topology& topology_;
    const DuplicateFaces& duplicates_;

    /// After the first call, the vertices that have another within the widest tolerance.
    std::vector<bool> has_neighbour_;
};

/// Closes the seams that have a vertex in common, T-junctions included. Says whether it found any.
bool zipSeams(Topology& topology, const DuplicateFaces& duplicates, double tolerance);

/// Calls `visit(index)` for each open half-edge that lacks a partner.
template <typename Visit>
void forEachBorderEdge(Topology& topology, const DuplicateFaces& duplicates, const Visit& visit) {
    topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        const auto has_twin = [&](const HalfEdge& edge) {
            return duplicates.hasTwin(edge.triangle);
        };
        if (edges.size() == 1 || (edges.size() % 2 == 1 && std::ranges::none_of(edges, has_twin))) {
            for (const HalfEdge& edge : edges) {
                visit(static_cast<std::uint32_t>(&edge - topology.open_edges.data()));
            }
        }
    });
}

/// Keeps the surface closed where an edge of the triangle `beside` is replaced.
void fillCrack(Topology& topology, const TriangleIndices& vertices, std::uint32_t beside);

/// Moves the ends of the open edges to the vertices that they were merged with.
void moveToMerged(Topology& topology, DisjointSets& merged);

}  // namespace kouten::detail
