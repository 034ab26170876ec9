// A moving sphere against one convex obstacle, by conservative advancement.
//
// An obstacle lies wholly behind the plane through its nearest point. The sphere cannot touch it
// before it touches that plane, and the time of that is a root of a quadratic. So it is safe to
// advance that far and look again. One such step reaches a face exactly, and a few close in on an
// edge, a corner or a curved surface as Newton's method does.

#include "collision/src/query/sweep/obstacle.h"

#include <algorithm>

#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {

Clearance Obstacle::clearanceOf(const Vec3& center, const Vec3& heading) const {
    if (solid != nullptr) {
        const NearestOnConvex nearest = nearestOnConvex(*solid, center);
        return {nearest.point, nearest.normal, nearest.distance};
    }

    const NearestOnTriangle nearest = nearestOnTriangle(corners, center);
    if (nearest.distance > 0) {
        return {nearest.point, unitVector(nearest.offset), nearest.distance};
    }
    const Vec3 normal = unitNormal(corners);
    return {nearest.point, glm::dot(normal, heading) > 0 ? 0.0 - normal : normal, 0};
}

std::optional<Impact> advanceToTouch(const FlightPath& path, double duration,
                                     const Obstacle& obstacle) {
    // Even a graze, which only quarters the gap each time, is within rounding well before this.
    // A sphere that is still closing in then is stopped where it is, and never let through.
    constexpr int kMostAdvances = 200;

    double time = 0;
    for (int advance = 0;; ++advance) {
        const Vec3 center = path.positionAt(time);
        const Vec3 velocity = path.velocityAt(time);
        const Clearance clearance = obstacle.clearanceOf(center, velocity);

        const double reach = std::max(largestMagnitude(center), largestMagnitude(path.start));
        const double rounding = 4 * kRoundoff * (reach + path.radius);
        const double gap = clearance.distance - path.radius;
        const bool touches = gap <= rounding;

        // In contact, what is within the normal's own rounding runs along the surface, not into it.
        const auto outward = [&](const Vec3& vector) {
            const double part = glm::dot(vector, clearance.normal);
            const bool is_in_doubt =
                touches && std::abs(part) <=
                               std::min(rounding / path.radius, kGrazeDepth) * glm::length(vector);
            return is_in_doubt ? 0 : part;
        };
        const double wait =
            timeToPlane(touches ? 0 : gap, outward(velocity), outward(path.acceleration));
        if (time + wait == time || advance == kMostAdvances) {
            return Impact{time, clearance};
        }

        // A touch within rounding of the path's end counts, as the sphere does end in contact.
        if (time + wait > duration * (1 + 4 * kRoundoff)) {
            return std::nullopt;
        }
        if (time == duration) {
            return Impact{time, clearance};
        }
        time = std::min(time + wait, duration);
    }
}

Impact backUpToTouch(const FlightPath& path, const Impact& core_impact) {
    // Seen backward in time, the depth under the plane of contact is a gap that closes.
    const Clearance& clearance = core_impact.clearance;
    const double since_touch =
        timeToPlane(std::max(path.radius - clearance.distance, 0.0),
                    glm::dot(path.velocityAt(core_impact.time), clearance.normal),
                    -glm::dot(path.acceleration, clearance.normal));
    if (since_touch >= core_impact.time) {
        return core_impact;
    }
    return {core_impact.time - since_touch, {clearance.point, clearance.normal, path.radius}};
}

}  // namespace kouten::detail
