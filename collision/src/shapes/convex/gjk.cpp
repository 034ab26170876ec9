#include "collision/src/shapes/convex/gjk.h"

#include <algorithm>

#include "core/src/geometry/vectors.h"

namespace kouten::detail::convex {
namespace {

/// Only a guard against a cycle born of rounding. Hulls of 1e5 vertices take some tens of steps.
constexpr int kMaxGjkIterations = 500;

Vec3 middleOf(const Core& core) {
    if (core.kind == Core::Kind::Box) {
        return core.center;
    }
    if (core.kind == Core::Kind::Hull) {
        const Aabb& bounds = core.hull->bounds;
        return core.center + core.axes * ((bounds.min + bounds.max) / 2.0 - core.hull->vertices[0]);
    }
    return (core.corners[0] + core.corners[1] + core.corners[2]) * (1.0 / 3);
}

}  // namespace

GjkResult runGjk(const MinkowskiDifference& difference) {
    const Vec3 guess = middleOf(difference.a()) - middleOf(difference.b());
    GjkResult gjk{Simplex(difference.support(guess, {}))};
    Simplex& simplex = gjk.simplex;

    double lower_bound = 0;
    for (int step = 0; simplex.distance() > difference.noise(); ++step) {
        const Vec3& direction = simplex.direction();
        const SupportPoint lowest = difference.support(-direction, simplex.vertices()[0]);
        const auto is_level = [&](const SupportPoint& vertex) {
            return glm::dot(direction, vertex.point - lowest.point) <= difference.noise();
        };
        if (std::ranges::any_of(simplex.vertices(), is_level)) {
            gjk.distance = simplex.distance();
            return gjk;
        }

        lower_bound = std::max(lower_bound, glm::dot(direction, lowest.point));
        if (step == kMaxGjkIterations) {
            gjk.distance = lower_bound;
            gjk.converged = false;
            return gjk;
        }
        simplex.add(lowest);
    }
    gjk.reached_origin = true;
    return gjk;
}

PointPair witnessPoints(const MinkowskiDifference& difference, const GjkResult& gjk) {
    const auto vertices = gjk.simplex.vertices();
    const std::array<double, 3> barycentrics = gjk.simplex.barycentrics();

    // Summing steps from the first vertex keeps a coordinate that all share exact.
    const PointPair first{difference.a().vertex(vertices[0].of_a),
                          difference.b().vertex(vertices[0].of_b)};
    PointPair points = first;
    for (std::size_t index = 1; index < std::min(vertices.size(), barycentrics.size()); ++index) {
        points.on_a +=
            (difference.a().vertex(vertices[index].of_a) - first.on_a) * barycentrics[index];
        points.on_b +=
            (difference.b().vertex(vertices[index].of_b) - first.on_b) * barycentrics[index];
    }
    return points;
}

}  // namespace kouten::detail::convex
