#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/collider.h>
#include <kouten/collision/hull.h>
#include <kouten/collision/primitives.h>

#include "collision/src/base/access.h"
#include "collision/src/base/lazy.h"

namespace kouten::detail {

struct HullData {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;
    Aabb bounds;
    double volume = 0;

    /// How far rounding may have left the surface from convex, or a point outside it.
    double dent = 0;

    /// The vertices that an edge joins to vertex v are neighbours[first_neighbour[v]] up to
    /// neighbours[first_neighbour[v + 1]].
    std::vector<std::uint32_t> first_neighbour;
    std::vector<std::uint32_t> neighbours;

    std::span<const std::uint32_t> neighboursOf(std::uint32_t vertex) const {
        return std::span(neighbours)
            .subspan(first_neighbour[vertex],
                     first_neighbour[vertex + 1] - first_neighbour[vertex]);
    }

    /// The support function: a vertex that lies farthest along a direction. The search climbs from
    /// `start`.
    std::uint32_t support(const Vec3& direction, std::uint32_t start = 0) const;

    /// The same, but it may stop short of the top. In return it stays quick at a vertex with very
    /// many edges, along a finely cut rim and on a face with very many corners.
    std::uint32_t farAlong(const Vec3& direction, std::uint32_t start) const;

    /// The triangles, ready for rays. Few hulls need that, so it is built when first asked for.
    const Collider& surface() const;

private:
    Lazy<Collider> surface_;
};

/// The box round a model, in its own coordinates.
inline const Aabb& ownBounds(const Hull& hull) {
    return Access::dataOf(hull).bounds;
}

inline const Aabb& ownBounds(const Collider& collider) {
    return collider.bounds();
}

}  // namespace kouten::detail
