// Rays against proxies, and proxies against each other.

#include <kouten/collision/bounds.h>

#include <cmath>
#include <utility>

#include "collision/src/bounds/shape_check.h"
#include "collision/src/ray/ray_check.h"

namespace kouten {
namespace {

/// Where a ray's line enters or leaves a box.
struct SlabCrossing {
    double distance;
    int axis;
};

}  // namespace

std::optional<Hit> getBoxIntersection(const Aabb& box, const Ray& ray) {
    detail::checkShape(box);
    detail::checkRay(ray);
    const Vec3 direction = withUnitExponent(ray.direction);
    const double speed = glm::length(direction);

    SlabCrossing entry{-kInfinity, 0};
    SlabCrossing exit{kInfinity, 0};
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (ray.origin[axis] < box.min[axis] || ray.origin[axis] > box.max[axis]) {
                return std::nullopt;
            }
            continue;
        }
        const double pace = speed / direction[axis];
        const auto [near, far] = std::minmax(
            {(box.min[axis] - ray.origin[axis]) * pace, (box.max[axis] - ray.origin[axis]) * pace});
        entry = near > entry.distance ? SlabCrossing{near, axis} : entry;
        exit = far < exit.distance ? SlabCrossing{far, axis} : exit;
    }

    // A proxy must not lose a ray that grazes it, so rounding is decided in the ray's favour.
    if (entry.distance > exit.distance + 8 * kRoundoff * std::abs(exit.distance)) {
        return std::nullopt;
    }
    const bool enters = entry.distance >= ray.min_distance;
    const auto [distance, axis] = enters ? entry : exit;
    if (!detail::isInRange(ray, distance)) {
        return std::nullopt;
    }

    const bool at_max = enters == (direction[axis] < 0);
    Hit hit{.distance = distance + 0.0, .front_face = enters};
    hit.point = glm::clamp(ray.origin + direction * (distance / speed), box.min, box.max);
    hit.point[axis] = at_max ? box.max[axis] : box.min[axis];
    hit.normal[axis] = at_max ? 1 : -1;
    return hit;
}

std::optional<Hit> getSphereIntersection(const Sphere& sphere, const Ray& ray) {
    detail::checkShape(sphere);
    detail::checkRay(ray);
    const Vec3 direction = unitVector(ray.direction);

    // Going through the line's nearest approach avoids the textbook discriminant, which loses a
    // small sphere that is far away.
    const Vec3 offset = ray.origin - sphere.center;
    const double to_nearest = -glm::dot(offset, direction);
    const Vec3 nearest = offset + direction * to_nearest;
    const double miss = glm::length(nearest);
    if (miss > sphere.radius) {
        return std::nullopt;
    }

    const double half_chord = std::sqrt((sphere.radius - miss) * (sphere.radius + miss));
    const bool enters = to_nearest - half_chord >= ray.min_distance;
    const double past_nearest = enters ? -half_chord : half_chord;
    if (!detail::isInRange(ray, to_nearest + past_nearest)) {
        return std::nullopt;
    }

    const Vec3 outward = nearest + direction * past_nearest;
    return Hit{.distance = to_nearest + past_nearest + 0.0,
               .point = sphere.center + outward,
               .normal = unitVector(outward == Vec3(0) ? -direction : outward),
               .front_face = enters};
}

bool overlaps(const Aabb& a, const Aabb& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    const Vec3 low = glm::max(a.min, b.min);
    const Vec3 high = glm::min(a.max, b.max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

bool overlaps(const Sphere& a, const Sphere& b) {
    detail::checkShape(a);
    detail::checkShape(b);
    return glm::distance(a.center, b.center) <= a.radius + b.radius;
}

bool overlaps(const Sphere& sphere, const Aabb& box) {
    detail::checkShape(sphere);
    detail::checkShape(box);
    return glm::distance(sphere.center, glm::clamp(sphere.center, box.min, box.max)) <=
           sphere.radius;
}

bool overlaps(const Aabb& box, const Sphere& sphere) {
    return overlaps(sphere, box);
}

}  // namespace kouten
