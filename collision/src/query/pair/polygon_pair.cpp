#include <algorithm>

#include <kouten/collision/relate.h>
#include <kouten/core/error.h>

#include "core/src/geometry/polygon/triangulation.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

Shape shapeOfPolygon(std::span<const Vec3> corners) {
    if (corners.size() < 3 || !std::ranges::all_of(corners, isValidPoint)) {
        throw Error("a polygon needs three or more corners, each finite and at most 1e50");
    }

    std::vector<TriangleIndices> triangles;
    triangulate(corners, triangles);
    const bool has_area = std::ranges::any_of(triangles, [&](const TriangleIndices& triangle) {
        return hasArea({corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]});
    });
    if (has_area) {
        return Collider(corners, triangles, {.threads = 1});
    }

    // Points on a line come in its order when they are sorted by their coordinates.
    const auto [first, last] = std::ranges::minmax(corners, isPointBefore);
    return Capsule{first, last, 0};
}

}  // namespace

Manifold relatePolygons(std::span<const Vec3> a, std::span<const Vec3> b,
                        const RelateOptions& options) {
    const DefaultFloatMode float_mode;
    Manifold manifold = relate(shapeOfPolygon(a), shapeOfPolygon(b), options);
    for (Contact& contact : manifold.contacts) {
        contact.triangle_a = 0;
        contact.triangle_b = 0;
    }
    return manifold;
}

}  // namespace kouten
