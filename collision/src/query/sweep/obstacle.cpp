// The time of impact of a moving sphere on one convex obstacle, by conservative advancement.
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

Proximity Obstacle::proximityTo(const Vec3& center, const Vec3& direction) const {
    if (solid != nullptr) {
        const NearestOnConvex nearest = nearestOnConvex(*solid, center);
        return {nearest.point, nearest.normal, nearest.distance};
    }

    const NearestOnTriangle nearest = nearestOnTriangle(corners, center);
    if (nearest.distance > 0) {
        return {nearest.point, unitVector(nearest.offset), nearest.distance};
    }
    const Vec3 normal = unitNormal(corners);
    return {nearest.point, glm::dot(normal, direction) > 0 ? 0.0 - normal : normal, 0};
}

Vec3 Obstacle::frameAccelerationOf(const Trajectory& path) const {
    if (motion == nullptr) {
        return Vec3(0);
    }
    const Vec3& spin = motion->angular_velocity;
    return glm::cross(spin, 2.0 * (path.velocity - velocityAt(path.start)) +
                                glm::cross(spin, path.start - motion->pivot()));
}

std::optional<Impact> timeOfImpact(const Trajectory& path, double duration,
                                   const Obstacle& obstacle) {
    // Even a graze, which only quarters the gap each time, is within rounding well before this.
    // A sphere that is still closing in then is stopped where it is, and never let through.
    constexpr int kMaxAdvances = 200;

    double time = 0;
    for (int advance = 0;; ++advance) {
        const Vec3 center = path.positionAt(time);
        const Vec3 velocity = path.velocityAt(time);
        const Proximity proximity = obstacle.proximityTo(center, velocity);

        const double reach = std::max(largestMagnitude(center), largestMagnitude(path.start));
        const double rounding = 4 * kRoundoff * (reach + path.radius);
        const double gap = proximity.distance - path.radius;
        const bool touches = gap <= rounding;

        // In contact, what is within the normal's own rounding runs along the surface, not into it.
        const auto outward = [&](const Vec3& vector) {
            const double part = glm::dot(vector, proximity.normal);
            const bool is_uncertain =
                touches && std::abs(part) <=
                               std::min(rounding / path.radius, kGrazeDepth) * glm::length(vector);
            return is_uncertain ? 0 : part;
        };
        const double step =
            timeToPlane(touches ? 0 : gap, outward(velocity), outward(path.acceleration));
        if (time + step == time || advance == kMaxAdvances) {
            return Impact{time, proximity};
        }

        // A touch within rounding of the path's end counts, as the sphere does end in contact.
        if (time + step > duration * (1 + 4 * kRoundoff)) {
            return std::nullopt;
        }
        if (time == duration) {
            return Impact{time, proximity};
        }
        time = std::min(time + step, duration);
    }
}

Impact rewindToTouch(const Trajectory& path, const Impact& core_impact) {
    // Seen backward in time, the depth under the plane of contact is a gap that closes.
    const Proximity& proximity = core_impact.proximity;
    const double since_touch =
        timeToPlane(std::max(path.radius - proximity.distance, 0.0),
                    glm::dot(path.velocityAt(core_impact.time), proximity.normal),
                    -glm::dot(path.acceleration, proximity.normal));
    if (since_touch >= core_impact.time) {
        return core_impact;
    }
    return {core_impact.time - since_touch, {proximity.point, proximity.normal, path.radius}};
}

}  // namespace kouten::detail
