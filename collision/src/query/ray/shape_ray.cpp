// A ray against each kind of shape.

#include <kouten/collision/shape.h>

#include <algorithm>
#include <cmath>

#include <kouten/collision/ray_queries.h>

#include "collision/src/query/ray/object_space.h"
#include "collision/src/query/ray/query_kinds.h"
#include "collision/src/query/ray/ray_check.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/hull_data.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// Where a line passes into a convex solid, or out of it.
enum class Way { In, Out };

/// Where a ray's line passes a ball's surface, whatever the range. The direction is a unit vector.
std::optional<Hit> passRound(const Sphere& sphere, const Vec3& origin, const Vec3& direction,
                             Way way) {
    // Going through the line's nearest approach avoids the textbook discriminant, which loses a
    // small sphere that is far away.
    const Vec3 offset = origin - sphere.center;
    const double to_nearest = -glm::dot(offset, direction);
    const Vec3 nearest = offset + direction * to_nearest;
    const double miss = glm::length(nearest);
    if (miss > sphere.radius) {
        return std::nullopt;
    }

    const double half_chord = std::sqrt((sphere.radius - miss) * (sphere.radius + miss));
    const double past_nearest = way == Way::In ? -half_chord : half_chord;
    const Vec3 outward = nearest + direction * past_nearest;
    return Hit{.distance = to_nearest + past_nearest + 0.0,
               .point = sphere.center + outward,
               .normal = unitVector(outward == Vec3(0) ? -direction : outward),
               .front_face = way == Way::In};
}

/// The line passes the endless tube round the capsule's axis. If it does so beyond an end of the
/// capsule, the ball at that end is all that it can pass.
std::optional<Hit> passRound(const Capsule& capsule, const Vec3& origin, const Vec3& direction,
                             Way way) {
    const auto pass_end = [&](bool at_from) {
        return passRound(Sphere{at_from ? capsule.from : capsule.to, capsule.radius}, origin,
                         direction, way);
    };
    if (capsule.from == capsule.to) {
        return pass_end(true);
    }

    const Vec3 axis = unitVector(capsule.to - capsule.from);
    const Vec3 offset = origin - capsule.from;
    const auto across = [&](const Vec3& v) { return glm::cross(glm::cross(axis, v), axis); };
    const double climb = glm::dot(direction, axis);
    const double drift = glm::length(across(direction));
    if (drift == 0) {
        return pass_end((climb > 0) == (way == Way::In));
    }

    // Seen along the axis, the tube is a ball.
    auto hit =
        passRound(Sphere{Vec3(0), capsule.radius}, across(offset), across(direction) / drift, way);
    if (!hit) {
        return std::nullopt;
    }
    hit->distance /= drift;
    const double height = glm::dot(offset, axis) + climb * hit->distance;
    if (height < 0 || height > glm::distance(capsule.from, capsule.to)) {
        return pass_end(height < 0);
    }
    hit->point = capsule.from + (hit->point + axis * height);
    return hit;
}

template <typename Round>
std::optional<Hit> castAtKind(const Round& solid, const Ray& ray, bool cull_back_faces) {
    const Vec3 direction = unitVector(ray.direction);
    std::optional<Hit> hit = passRound(solid, ray.origin, direction, Way::In);
    if (hit && hit->distance < ray.min_distance && !cull_back_faces) {
        hit = passRound(solid, ray.origin, direction, Way::Out);
    }
    return hit && detail::isInRange(ray, hit->distance) ? hit : std::nullopt;
}

std::optional<Hit> castAtKind(const Obb& box, const Ray& ray, bool cull_back_faces) {
    const Vec3 origin = (ray.origin - box.center) * box.axes;
    const Vec3 direction = withUnitExponent(ray.direction) * box.axes;
    const Vec3& half = box.half_extents;
    const double speed = glm::length(direction);

    const auto slabs = detail::intersectSlabs({-half, half}, origin, speed / direction);
    if (!slabs) {
        return std::nullopt;
    }
    const bool enters = slabs->entry >= ray.min_distance;
    const double distance = enters ? slabs->entry : slabs->exit;
    const int axis = enters ? slabs->entry_axis : slabs->exit_axis;
    if (!detail::isInRange(ray, distance) || (cull_back_faces && !enters)) {
        return std::nullopt;
    }

    const double side = enters == (direction[axis] < 0) ? 1 : -1;
    Vec3 point = glm::clamp(origin + direction * (distance / speed), -half, half);
    point[axis] = side * half[axis];
    return Hit{.distance = distance + 0.0,
               .point = box.center + box.axes * point,
               .normal = unitVector(side * box.axes[axis]),
               .front_face = enters};
}

std::optional<Hit> castAtKind(const Triangle& triangle, const Ray& ray, bool cull_back_faces) {
    return getPolygonIntersection(triangle, ray, {.cull_back_faces = cull_back_faces});
}

std::optional<Hit> castAtPlaced(const Collider& collider, const Placement& placement,
                                const Ray& ray, bool cull_back_faces) {
    const detail::ObjectView object{detail::Access::dataOf(collider), &placement};
    const Ray world = detail::withModerateDirection(ray);
    Ray local;
    detail::toObjectSpace(world, object, local);
    std::optional<Hit> hit = detail::castNearest({object.model, cull_back_faces}, {&local, &world});
    detail::NearestHitQuery::finish(object, hit);
    return hit;
}

std::optional<Hit> castAtKind(const Placed<Collider>& shape, const Ray& ray, bool cull_back_faces) {
    return castAtPlaced(shape.model, shape.placement, ray, cull_back_faces);
}

std::optional<Hit> castAtKind(const Placed<Hull>& shape, const Ray& ray, bool cull_back_faces) {
    // Fronts come first, also where a back is as near: on a flat hull, or at a grazed edge.
    const Collider& surface = detail::Access::dataOf(shape.model).surface();
    std::optional<Hit> hit = castAtPlaced(surface, shape.placement, ray, true);
    if (!hit && !cull_back_faces) {
        hit = castAtPlaced(surface, shape.placement, ray, false);
    }
    return hit;
}

std::optional<Hit> castAtShape(const Shape& shape, const Ray& ray, bool cull_back_faces) {
    return std::visit([&](const auto& kind) { return castAtKind(kind, ray, cull_back_faces); },
                      shape);
}

/// For a ray that starts on a convex solid. Its line crosses the surface twice, and the crossing
/// nearer to the origin is where it starts. So it hits only if that is the one where it enters.
std::optional<Hit> castFromSurface(const Shape& shape, const Ray& ray) {
    Ray line{ray.origin, ray.direction};
    std::optional<Hit> exit = castAtShape(shape, line, false);
    if (exit && exit->front_face) {
        line.min_distance = std::nextafter(exit->distance, kInfinity);
        exit = castAtShape(shape, line, false);
    } else if (exit) {
        const std::optional<Hit> entry = castAtShape(shape, {ray.origin, -ray.direction}, false);
        if (!entry || exit->distance <= entry->distance) {
            return std::nullopt;
        }
    }
    const bool hits = exit && !exit->front_face && detail::isInRange(ray, exit->distance);
    return hits ? exit : std::nullopt;
}

}  // namespace

std::optional<Hit> getShapeIntersection(const Shape& shape, const Ray& ray,
                                        const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkShape(shape);
    detail::checkRay(ray);
    if (!detail::hasSource(ray) || std::holds_alternative<Placed<Collider>>(shape)) {
        return castAtShape(shape, ray, options.cull_back_faces);
    }
    return options.cull_back_faces ? std::nullopt : castFromSurface(shape, ray);
}

}  // namespace kouten
