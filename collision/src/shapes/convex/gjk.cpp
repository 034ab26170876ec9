#include "collision/src/shapes/convex/gjk.h"

#include <algorithm>

#include "core/src/geometry/vectors.h"

namespace kouten::detail::convex {
namespace {

/// Only a guard against a cycle born of rounding. Hulls of 1e5 vertices take some tens of steps.
constexpr int kMostDescentSteps = 500;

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

Descent descendToOrigin(const Difference& difference) {
    const Vec3 guess = middleOf(difference.a()) - middleOf(difference.b());
    Descent descent{Simplex(difference.support(guess, {}))};
    Simplex& simplex = descent.simplex;

    double lower_bound = 0;
    for (int step = 0; simplex.distance() > difference.noise(); ++step) {
        const Vec3& direction = simplex.direction();
        const DifferenceVertex lowest = difference.support(-direction, simplex.vertices()[0]);
        const auto is_level = [&](const DifferenceVertex& vertex) {
            return glm::dot(direction, vertex.point - lowest.point) <= difference.noise();
        };
        if (std::ranges::any_of(simplex.vertices(), is_level)) {
            descent.distance = simplex.distance();
            return descent;
        }

        lower_bound = std::max(lower_bound, glm::dot(direction, lowest.point));
        if (step == kMostDescentSteps) {
            descent.distance = lower_bound;
            descent.converged = false;
            return descent;
        }
        simplex.add(lowest);
    }
    descent.reached_origin = true;
    return descent;
}

PointPair nearestPoints(const Difference& difference, const Descent& descent) {
    const auto vertices = descent.simplex.vertices();
    const std::array<double, 3> weights = descent.simplex.weights();

    // Summing steps from the first vertex keeps a coordinate that all share exact.
    const PointPair first{difference.a().vertex(vertices[0].of_a),
                          difference.b().vertex(vertices[0].of_b)};
    PointPair points = first;
    for (std::size_t index = 1; index < std::min(vertices.size(), weights.size()); ++index) {
        points.on_a += (difference.a().vertex(vertices[index].of_a) - first.on_a) * weights[index];
        points.on_b += (difference.b().vertex(vertices[index].of_b) - first.on_b) * weights[index];
    }
    return points;
}

}  // namespace kouten::detail::convex
