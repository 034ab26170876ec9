// A moving sphere against one triangle, by conservative advancement.
//
// A triangle lies wholly behind the plane through its nearest point. The sphere cannot touch it
// before it touches that plane, and the time of that is a root of a quadratic. So it is safe to
// advance that far and look again. One such step reaches a face exactly, and a few close in on an
// edge or a corner as Newton's method does.

#include <algorithm>
#include <cmath>

#include "collision/src/motion/flight_path.h"
#include "collision/src/point/triangle_distance.h"
#include "core/src/predicates.h"
#include "core/src/vectors.h"

namespace kouten::detail {
namespace {

/// Even a graze, which only quarters the gap each time, is within rounding well before this.
/// A sphere that is still closing in then is stopped where it is, and never let through.
constexpr int kMostAdvances = 200;

/// A straight path that would sink no deeper than this share of the radius only grazes. That lets a
/// sphere slide along a floor without catching on the edges within it.
constexpr double kGrazeDepth = 1e-9;

/// The first time at which gap + speed * t + acceleration * t^2 / 2 falls to zero from above.
/// The gap is not negative. Each case takes the form of the root that does not cancel.
double timeToPlane(double gap, double speed, double acceleration) {
    const double discriminant = speed * speed - 2 * acceleration * gap;
    if (discriminant < 0) {
        return kInfinity;
    }
    if (speed < 0) {
        return 2 * gap / (std::sqrt(discriminant) - speed);
    }
    return acceleration < 0 ? (std::sqrt(discriminant) + speed) / -acceleration : kInfinity;
}

/// The unit vector from a triangle toward the centre. A centre on the surface has no side, and is
/// blocked whichever way it moves.
Vec3 awayFrom(const Triangle& triangle, const NearestOnTriangle& nearest, const Vec3& velocity) {
    if (nearest.distance > 0) {
        return unitVector(nearest.offset);
    }
    const Vec3 normal = unitNormal(triangle);
    return glm::dot(normal, velocity) > 0 ? -normal : normal;
}

std::optional<Impact> advanceToTouch(const FlightPath& path, double duration,
                                     const Triangle& triangle) {
    double time = 0;
    for (int advance = 0;; ++advance) {
        const Vec3 center = path.positionAt(time);
        const Vec3 velocity = path.velocityAt(time);
        const NearestOnTriangle nearest = nearestOnTriangle(triangle, center);
        const Vec3 normal = awayFrom(triangle, nearest, velocity);

        const double reach = std::max(largestMagnitude(center), largestMagnitude(path.start));
        const double rounding = 4 * kRoundoff * (reach + path.radius);
        const double gap = nearest.distance - path.radius;
        const bool touches = gap <= rounding;

        // In contact, what is within the normal's own rounding runs along the surface, not into it.
        const auto outward = [&](const Vec3& vector) {
            const double part = glm::dot(vector, normal);
            const double doubt =
                std::min(rounding / path.radius, kGrazeDepth) * glm::length(vector);
            return touches && std::abs(part) <= doubt ? 0 : part;
        };
        const double wait =
            timeToPlane(touches ? 0 : gap, outward(velocity), outward(path.acceleration));
        if (time + wait == time || advance == kMostAdvances) {
            return Impact{time, nearest.point, normal};
        }

        // A touch within rounding of the path's end counts, as the sphere does end in contact.
        if (time + wait > duration * (1 + 4 * kRoundoff)) {
            return std::nullopt;
        }
        if (time == duration) {
            return Impact{time, nearest.point, normal};
        }
        time = std::min(time + wait, duration);
    }
}

/// Whether a sphere that touches a triangle would go straight on without sinking into it.
bool onlyGrazes(const FlightPath& path, const Impact& touch, const Triangle& triangle) {
    const Vec3 center = path.positionAt(touch.time);
    const double distance = nearestOnTriangle(triangle, center).distance;
    const double depth = kGrazeDepth * path.radius + 64 * kRoundoff * largestMagnitude(center);
    if (distance <= depth) {
        return false;
    }

    // Beyond its farthest corner the triangle is left behind.
    double reach = 0;
    for (const Vec3& corner : triangle) {
        reach = std::max(reach, glm::distance(center, corner));
    }
    const FlightPath core{center, unitVector(path.velocity), Vec3(0), distance - depth};
    return !advanceToTouch(core, reach, triangle);
}

}  // namespace

std::optional<Impact> hitTriangle(const FlightPath& path, double duration,
                                  const Triangle& triangle) {
    const std::optional<Impact> touch = advanceToTouch(path, duration, triangle);
    if (touch && path.acceleration == Vec3(0) && onlyGrazes(path, *touch, triangle)) {
        return std::nullopt;
    }
    return touch;
}

}  // namespace kouten::detail
