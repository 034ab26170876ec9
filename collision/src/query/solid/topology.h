#pragma once

// How a model's triangles hang together, while that is being worked out.

#include <cstdint>
#include <span>
#include <vector>

#include <kouten/core/geometry.h>

#include "collision/src/query/solid/patches.h"

namespace kouten::detail {

/// One side of a triangle. A vertex is named by the first corner at its position: 3t + i for
/// corner i of triangle t.
struct HalfEdge {
    std::uint32_t low;
    std::uint32_t high;
    std::uint32_t triangle : 30;

    /// Whether the triangle runs along it from `low` to `high`.
    bool ascends : 1;

    /// Whether it was left over where other faces paired off.
    bool is_at_junction : 1 = false;

    static HalfEdge between(std::uint32_t from, std::uint32_t to, std::uint32_t triangle) {
        return {std::min(from, to), std::max(from, to), triangle, from < to};
    }

    std::uint32_t from() const { return ascends ? low : high; }

    std::uint32_t to() const { return ascends ? high : low; }

    /// The same for all half-edges of one edge.
    std::uint64_t key() const { return std::uint64_t{low} << 32 | high; }
};

enum class FaceRole : std::uint8_t {
    Plain,

    /// It stands for a face that is given once for each side, so its winding says little.
    TwoSided,

    /// One of two coincident faces that both count, such as those between abutting solids. Its
    /// winding says nothing of which side is out.
    Partition,

    /// It repeats another face, or has two corners in one place.
    Ignored,
};

/// A triangle that fills a crack beside one of the model's, and is wound as that one is.
struct Filler {
    TriangleIndices vertices;
    std::uint32_t beside;
};

struct Topology {
    std::span<const Triangle> triangles;

    /// The half-edges that have no partner yet, sorted by edge. Those of a patch form loops.
    std::vector<HalfEdge> open_edges;

    Patches patches;
    std::vector<FaceRole> roles;
    std::vector<Filler> fillers;

    /// Triangles that were paired off where three or more faces meet.
    std::vector<std::uint32_t> junction_triangles;

    /// The widest crack that was closed without a filler, as a share of its length.
    double widest_crack = 0;

    /// Welds equal positions. Each triangle starts as a patch of its own.
    explicit Topology(std::span<const Triangle> model);

    const Vec3& position(std::uint32_t vertex) const { return triangles[vertex / 3][vertex % 3]; }

    Triangle corners(const TriangleIndices& vertices) const {
        return {position(vertices[0]), position(vertices[1]), position(vertices[2])};
    }

    /// Also drops the half-edges that have no length.
    void sortOpenEdges();

    /// Calls `visit(half_edges)` for each open edge.
    template <typename Visit>
    void forEachOpenEdge(const Visit& visit) {
        for (auto first = open_edges.begin(); first != open_edges.end();) {
            auto last = first + 1;
            while (last != open_edges.end() && last->key() == first->key()) {
                ++last;
            }
            visit(std::span(first, last));
            first = last;
        }
    }
};

/// Along the normal, and twice as long as the area is large.
inline Vec3 areaVector(const Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// Spreads every bit of its input over all of its output, by SplitMix64's finishing step.
inline std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

}  // namespace kouten::detail
