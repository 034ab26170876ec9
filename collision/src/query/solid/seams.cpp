#include "collision/src/query/solid/seams.h"

#include <algorithm>
#include <utility>

#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

struct BorderVertex {
    std::uint32_t vertex;

    /// The length of its shortest border edge, as a share of the longest of all.
    float spacing;
};

/// Splits vertices as a k-d tree does, until a cluster is small beside the edges that leave it, and
/// merges that. So the two faces of a thin plate stay apart, by the short edges between them.
struct ClusterSearch {
    Topology& topology;
    double longest_edge;
    double tolerance;
    std::vector<bool>& has_neighbour;
    DisjointSets merged;
    bool has_merged = false;

    /// `cell` holds the vertices, or is empty if their box is yet to be found.
    void split(std::span<BorderVertex> vertices, Aabb cell) {
        // Off the middle, where a symmetrical model has a seam.
        constexpr double kSplitShare = 0.4713;

        // A larger set is measured only when a split fails to part it.
        constexpr std::size_t kMaxMeasured = 16;

        while (vertices.size() > 1) {
            if (vertices.size() <= kMaxMeasured || cell.min.x > cell.max.x) {
                if (mergeIfSmall(vertices, cell)) {
                    return;
                }
            }

            const int axis = axesByLength(cell.max - cell.min)[0];
            const double height = kSplitShare * (cell.max[axis] - cell.min[axis]);
            const auto upper =
                std::partition(vertices.begin(), vertices.end(), [&](const BorderVertex& member) {
                    return topology.position(member.vertex)[axis] - cell.min[axis] <= height;
                });
            std::span<BorderVertex> smaller(upper, vertices.end());
            vertices = vertices.first(vertices.size() - smaller.size());

            Aabb smaller_cell = cell;
            smaller_cell.min[axis] = cell.max[axis] = cell.min[axis] + height;
            if (smaller.size() > vertices.size()) {
                std::swap(smaller, vertices);
                std::swap(smaller_cell, cell);
            }
            split(smaller, smaller_cell);
            cell = smaller.empty() ? emptyBox() : cell;
        }
    }

    bool mergeIfSmall(std::span<const BorderVertex> vertices, Aabb& box) {
        box = emptyBox();
        float spacing = 1;
        for (const BorderVertex& member : vertices) {
            const Vec3& position = topology.position(member.vertex);
            box = united(box, {position, position});
            spacing = std::min(spacing, member.spacing);
        }

        const double size = largestMagnitude(box.max - box.min);
        if (size > kSeamTolerances.back() * longest_edge * spacing) {
            return false;
        }

        // Within one patch, a wider gap is left to a cap: it may be a wall between two holes.
        const auto patch_of = [&](const BorderVertex& member) {
            return topology.patches.find(member.vertex / 3).patch;
        };
        const bool is_in_one_patch =
            std::ranges::adjacent_find(vertices, std::not_equal_to(), patch_of) == vertices.end();
        const bool is_small = size <= (is_in_one_patch ? kSeamTolerances.front() : tolerance) *
                                          longest_edge * spacing;
        for (const BorderVertex& member : vertices) {
            has_neighbour[member.vertex] = true;
            if (is_small) {
                merged.join(vertices[0].vertex, member.vertex);
            }
        }
        has_merged = has_merged || is_small;
        return is_small;
    }
};

}  // namespace

bool VertexWelder::weld(double tolerance) {
    constexpr float kNotOnBorder = 2;

    const std::vector<HalfEdge>& edges = topology_.open_edges;
    const auto length_of = [&](std::uint32_t edge) {
        return glm::distance(topology_.position(edges[edge].low),
                             topology_.position(edges[edge].high));
    };
    double longest = 0;
    forEachBorderEdge(topology_, duplicates_,
                      [&](std::uint32_t edge) { longest = std::max(longest, length_of(edge)); });
    if (longest == 0) {
        return false;
    }

    const std::size_t corners = 3 * topology_.triangles.size();
    std::vector<float> spacings(corners, kNotOnBorder);
    std::size_t count = 0;
    forEachBorderEdge(topology_, duplicates_, [&](std::uint32_t edge) {
        for (const std::uint32_t end : {edges[edge].low, edges[edge].high}) {
            if (has_neighbour_.empty() || has_neighbour_[end]) {
                count += spacings[end] == kNotOnBorder ? 1 : 0;
                spacings[end] =
                    std::min(spacings[end], static_cast<float>(length_of(edge) / longest));
            }
        }
    });
    std::vector<BorderVertex> vertices;
    vertices.reserve(count);
    for (std::uint32_t vertex = 0; vertex < corners; ++vertex) {
        if (spacings[vertex] != kNotOnBorder) {
            vertices.push_back({vertex, spacings[vertex]});
        }
    }
    spacings = std::vector<float>();

    has_neighbour_.resize(corners);
    ClusterSearch search{topology_, longest, tolerance, has_neighbour_, DisjointSets(corners)};
    search.split(vertices, emptyBox());
    if (search.has_merged) {
        moveToMerged(topology_, search.merged);
    }
    return search.has_merged;
}

void fillCrack(Topology& topology, const TriangleIndices& vertices, std::uint32_t beside) {
    // Few rays find a crack that is narrower than this share of its length, so it gets no filler.
    constexpr double kHairline = 1e-4;

    // Fillers need a BVH, which a model with every edge cracked would pay for many times over.
    const std::size_t most_fillers = 4096 + topology.triangles.size() / 8;

    const Triangle corners = topology.corners(vertices);
    const double area = glm::length(areaVector(corners));
    if (area == 0) {
        return;
    }
    const Aabb box = boxOf(corners);
    const double width = area / lengthSquared(box.max - box.min);
    if (width > kHairline && topology.fillers.size() < most_fillers) {
        topology.fillers.push_back({vertices, beside});
    } else {
        topology.widest_crack = std::max(topology.widest_crack, width);
    }
}

void moveToMerged(Topology& topology, DisjointSets& merged) {
    for (HalfEdge& edge : topology.open_edges) {
        const std::uint32_t from = merged.leaderOf(edge.from());
        const std::uint32_t to = merged.leaderOf(edge.to());
        if (from != edge.from() || to != edge.to()) {
            fillCrack(topology, {from, to, edge.to()}, edge.triangle);
            fillCrack(topology, {from, edge.to(), edge.from()}, edge.triangle);
            edge = HalfEdge::between(from, to, edge.triangle);
        }
    }
    topology.sortOpenEdges();
}

}  // namespace kouten::detail
