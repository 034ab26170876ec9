// A hull's surface, from points that have been rounded.
//
// Quickhull may take a point in the middle of a face before the face's corners, and rounding then
// decides whether it stays a vertex. If any vertex may be such a one, the hull is built again with
// the clear corners first, which leaves the others within the tolerance.

#include "collision/src/fitting/hull_surface.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include <kouten/core/error.h>

#include "collision/src/fitting/grid_plane.h"
#include "collision/src/fitting/quickhull.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/morton_order.h"

namespace kouten::detail {
namespace {

/// A hull has up to two facets for each point, and they are numbered in 32 bits.
constexpr std::size_t kMaxHullPoints = std::numeric_limits<std::int32_t>::max() / 2;

struct HullVertices {
    /// Those that stand out from all others by more than the tolerance.
    std::vector<std::uint32_t> corners;

    std::vector<std::uint32_t> uncertain;
};

/// A vertex that is above its neighbours along its normal is as far above every other vertex.
HullVertices classifyVertices(std::span<const Vec3> points,
                              std::span<const TriangleIndices> surface, double tolerance) {
    std::vector<Vec3> normals(points.size(), Vec3(0));
    for (const auto& [a, b, c] : surface) {
        const Vec3 normal = GridPlane(points[a], points[b], points[c]).unitNormal();
        normals[a] += normal;
        normals[b] += normal;
        normals[c] += normal;
    }

    std::vector<bool> is_vertex(points.size());
    std::vector<bool> is_uncertain(points.size());
    for (const TriangleIndices& triangle : surface) {
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t vertex = triangle[i];
            const Vec3 rise = points[vertex] - points[triangle[(i + 1) % 3]];
            is_vertex[vertex] = true;
            if (glm::dot(rise, normals[vertex]) <= tolerance * glm::length(normals[vertex])) {
                is_uncertain[vertex] = true;
            }
        }
    }

    HullVertices vertices;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        if (is_vertex[point]) {
            (is_uncertain[point] ? vertices.uncertain : vertices.corners).push_back(point);
        }
    }
    return vertices;
}

std::vector<TriangleIndices> surfaceOfGridPoints(std::span<const Vec3> points, double tolerance) {
    std::vector<std::uint32_t> all(points.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<TriangleIndices> surface = quickhull(points, all, {}, tolerance);
    if (surface.empty()) {
        throw Error("the points are too flat for a solid convex hull");
    }

    const auto [corners, uncertain] = classifyVertices(points, surface, tolerance);
    if (uncertain.empty()) {
        return surface;
    }
    std::vector<TriangleIndices> rebuilt = quickhull(points, corners, uncertain, tolerance);
    return rebuilt.empty() ? std::move(surface) : std::move(rebuilt);
}

}  // namespace

std::vector<TriangleIndices> hullSurface(std::span<const Vec3> points, double tolerance) {
    if (points.size() > kMaxHullPoints) {
        throw Error("there are too many points for a convex hull");
    }

    const Aabb box = boxOfPoints(points);

    // The grid is about as fine as the doubles at the rim of a centred model.
    const Vec3 center = centerOf(box);
    const double reach = largestMagnitude(glm::max(box.max - center, center - box.min));
    const int shift = kHullGridBits - 1 - std::ilogb(reach);

    const auto snap = [&](const Vec3& point) {
        const auto along = [&](int axis) {
            return std::rint(std::ldexp(point[axis] - center[axis], shift));
        };
        return Vec3(along(0), along(1), along(2));
    };

    // Quickhull works on points that lie together, and is quicker if they do so in memory too.
    const std::vector<std::uint32_t> order = mortonOrder(points);
    std::vector<Vec3> snapped(points.size());
    std::ranges::transform(order, snapped.begin(),
                           [&](std::uint32_t point) { return snap(points[point]); });

    std::vector<TriangleIndices> surface =
        surfaceOfGridPoints(snapped, std::ldexp(tolerance, shift));
    for (TriangleIndices& triangle : surface) {
        triangle = {order[triangle[0]], order[triangle[1]], order[triangle[2]]};
    }
    return surface;
}

}  // namespace kouten::detail
