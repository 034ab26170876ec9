#include "collision/src/shapes/convex/core.h"

#include <kouten/core/error.h>

#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail::convex {
namespace {

// Each kind of shape has its own overloads, so a new kind does not compile until it has a core.

[[noreturn]] void refuseCollider() {
    throw Error("a collider is not a convex shape");
}

Vec3 anchorOfKind(const Sphere& sphere) {
    return sphere.center;
}

Vec3 anchorOfKind(const Obb& box) {
    return box.center;
}

Vec3 anchorOfKind(const Capsule& capsule) {
    return capsule.from;
}

Vec3 anchorOfKind(const Placed<Hull>& hull) {
    return hull.placement.pointToWorld(Access::dataOf(hull.model).vertices[0]);
}

Vec3 anchorOfKind(const Triangle& triangle) {
    return triangle[0];
}

Vec3 anchorOfKind(const Placed<Collider>& /*collider*/) {
    refuseCollider();
}

Core coreOfCorners(Core::Kind kind, const Triangle& corners, double radius, const Vec3& origin) {
    Core core;
    core.kind = kind;
    core.radius = radius;
    for (int corner = 0; corner < 3; ++corner) {
        core.corners[corner] = corners[corner] - origin;
        core.reach = std::max(core.reach, largestMagnitude(core.corners[corner]));
    }
    return core;
}

Core coreOfKind(const Sphere& sphere, const Vec3& origin) {
    return coreOfCorners(Core::Kind::Point, {sphere.center, sphere.center, sphere.center},
                         sphere.radius, origin);
}

Core coreOfKind(const Capsule& capsule, const Vec3& origin) {
    return coreOfCorners(Core::Kind::Segment, {capsule.from, capsule.to, capsule.to},
                         capsule.radius, origin);
}

Core coreOfKind(const Triangle& triangle, const Vec3& origin) {
    return coreOfCorners(Core::Kind::Triangle, triangle, 0, origin);
}

Core coreOfKind(const Obb& box, const Vec3& origin) {
    Core core;
    core.kind = Core::Kind::Box;
    core.center = box.center - origin;
    core.axes = box.axes;
    core.half_extents = box.half_extents;
    core.reach =
        largestMagnitude(magnitudesOf(core.center) + mappedReach(box.axes, box.half_extents));
    return core;
}

/// first + second - origin, without the rounding of a sum that lies far out. The middle lines are
/// Knuth's error-free sum.
Vec3 sumFromOrigin(const Vec3& first, const Vec3& second, const Vec3& origin) {
    const Vec3 sum = first + second;
    const Vec3 second_share = sum - first;
    const Vec3 lost = (first - (sum - second_share)) + (second - second_share);
    return (sum - origin) + lost;
}

Core coreOfKind(const Placed<Hull>& hull, const Vec3& origin) {
    const HullData& data = Access::dataOf(hull.model);
    const Vec3& first = data.vertices[0];
    const Vec3 spread = glm::max(data.bounds.max - first, first - data.bounds.min);

    Core core;
    core.kind = Core::Kind::Hull;
    core.axes = hull.placement.linear();
    core.center = sumFromOrigin(core.axes * first, hull.placement.translation(), origin);
    core.hull = &data;
    core.reach = largestMagnitude(magnitudesOf(core.center) + mappedReach(core.axes, spread));
    return core;
}

Core coreOfKind(const Placed<Collider>& /*collider*/, const Vec3& /*origin*/) {
    refuseCollider();
}

}  // namespace

Vec3 anchorOf(const Shape& shape) {
    return std::visit([](const auto& kind) { return anchorOfKind(kind); }, shape);
}

Core coreOf(const Shape& shape, const Vec3& origin) {
    return std::visit([&](const auto& kind) { return coreOfKind(kind, origin); }, shape);
}

double noiseOf(const Core& a, const Core& b) {
    return 32 * kRoundoff * (a.reach + b.reach);
}

}  // namespace kouten::detail::convex
