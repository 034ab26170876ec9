#include "collision/src/shapes/triangle_distance.h"

#include <utility>

#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

NearestOnTriangle nearestOnEdge(Vec3 from, Vec3 to, const Vec3& query) {
    // Neighbours name a shared edge in opposite orders, and must round alike.
    if (isPointBefore(to, from)) {
        std::swap(from, to);
    }

    const Vec3 edge = to - from;
    const double along = glm::dot(query - from, edge);
    if (along <= 0 || along >= lengthSquared(edge)) {
        const Vec3& corner = along <= 0 ? from : to;
        return {corner, query - corner, glm::distance(query, corner)};
    }

    const Vec3 step = edge * (along / lengthSquared(edge));
    const Vec3 offset = (query - from) - step;
    return {from + step, offset, glm::length(offset)};
}

}  // namespace

NearestOnTriangle nearestOnTriangle(const Triangle& triangle, const Vec3& query) {
    const Vec3 normal = unitNormal(triangle);

    // The nearest point lies on an edge that has the query beyond it, if there is one.
    NearestOnTriangle nearest{query, Vec3(0), kInfinity};
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& from = triangle[corner];
        const Vec3& to = triangle[(corner + 1) % 3];
        const Vec3 inward = glm::cross(normal, to - from);

        // A point within rounding of the edge goes to the edge too. Past the tip of a needle, that
        // is all that tells outside from inside.
        const double uncertainty =
            64 * kRoundoff * glm::dot(magnitudesOf(inward), magnitudesOf(query - from));
        if (glm::dot(inward, query - from) <= uncertainty) {
            const NearestOnTriangle on_edge = nearestOnEdge(from, to, query);
            nearest = on_edge.distance < nearest.distance ? on_edge : nearest;
        }
    }
    if (nearest.distance < kInfinity) {
        return nearest;
    }

    // Clamping puts the point exactly on a face that is perpendicular to an axis.
    const double height = glm::dot(normal, query - triangle[0]);
    const Aabb box = boxOf(triangle);
    return {glm::clamp(query - normal * height, box.min, box.max), normal * height,
            std::abs(height)};
}

}  // namespace kouten::detail
