#include <kouten/collision/shape.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/matrix.hpp>

#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/hull_data.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// Columns whose cosine is below this are perpendicular to each other but for rounding.
constexpr double kSquareCosine = 64 * kRoundoff;

/// The most that a linear map lengthens any vector: the root of the largest eigenvalue of its Gram
/// matrix, by the trigonometric solution of the cubic.
double greatestStretch(const Mat3& linear) {
    const double unit = std::max(
        {largestMagnitude(linear[0]), largestMagnitude(linear[1]), largestMagnitude(linear[2])});
    const Mat3 gram = glm::transpose(linear / unit) * (linear / unit);
    const double mean = (gram[0][0] + gram[1][1] + gram[2][2]) / 3;
    const Mat3 uneven = gram - Mat3(mean);
    const double spread = std::sqrt(
        (lengthSquared(uneven[0]) + lengthSquared(uneven[1]) + lengthSquared(uneven[2])) / 6);
    if (spread <= kSquareCosine * mean) {
        // A rotation alone must leave a radius as it is.
        const double stretch = unit * std::sqrt(mean);
        return std::abs(stretch - 1) <= kSquareCosine ? 1 : stretch;
    }

    // Near a double root the cosine's rounding is magnified, so it is taken upward.
    const double cosine = glm::determinant(uneven / spread) / 2 + kSquareCosine;
    const double angle = std::acos(std::clamp(cosine, -1.0, 1.0)) / 3;
    return unit * std::sqrt(mean + 2 * spread * std::cos(angle));
}

Triangle placedKind(const Triangle& triangle, const Placement& placement) {
    return detail::placedCorners(triangle, placement);
}

template <typename Model>
Placed<Model> placedKind(const Placed<Model>& shape, const Placement& placement) {
    return {shape.model, shape.placement.then(placement)};
}

template <typename Primitive>
Primitive placedKind(const Primitive& primitive, const Placement& placement) {
    return placed(primitive, placement);
}

Aabb boxRound(const Sphere& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

Aabb boxRound(const Obb& box) {
    const Vec3 reach = detail::mappedReach(box.axes, box.half_extents);
    return {box.center - reach, box.center + reach};
}

Aabb boxRound(const Capsule& capsule) {
    return {glm::min(capsule.from, capsule.to) - capsule.radius,
            glm::max(capsule.from, capsule.to) + capsule.radius};
}

Aabb boxRound(const Triangle& triangle) {
    return detail::boxOf(triangle);
}

template <typename Model>
Aabb boxRound(const Placed<Model>& shape) {
    return placed(detail::ownBounds(shape.model), shape.placement);
}

}  // namespace

Sphere placed(const Sphere& sphere, const Placement& placement) {
    return {placement.pointToWorld(sphere.center),
            sphere.radius * greatestStretch(placement.linear())};
}

Aabb placed(const Aabb& box, const Placement& placement) {
    // Summed in the order of pointToWorld. Rounding is monotonic, so no point can land outside.
    Aabb image;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 low = placement.linear()[axis] * box.min[axis];
        const Vec3 high = placement.linear()[axis] * box.max[axis];
        image = {image.min + glm::min(low, high), image.max + glm::max(low, high)};
    }
    return {image.min + placement.translation(), image.max + placement.translation()};
}

Obb placed(const Obb& box, const Placement& placement) {
    // The new axes follow the images of the old, the longest edge first, as nearly as they can.
    const Mat3 images = placement.linear() * box.axes;
    const Vec3 lengths(glm::length(images[0]), glm::length(images[1]), glm::length(images[2]));
    const auto [first, second, third] = detail::axesByLength(lengths * box.half_extents);

    Mat3 axes;
    axes[first] = unitVector(images[first]);
    const Vec3 across = unitVector(glm::cross(axes[first], unitVector(images[second])));
    axes[second] = unitVector(glm::cross(across, axes[first]));
    axes[third] = glm::cross(axes[(third + 1) % 3], axes[(third + 2) % 3]) + 0.0;

    return {placement.pointToWorld(box.center), axes,
            detail::mappedReach(glm::transpose(axes) * images, box.half_extents)};
}

Capsule placed(const Capsule& capsule, const Placement& placement) {
    return {placement.pointToWorld(capsule.from), placement.pointToWorld(capsule.to),
            capsule.radius * greatestStretch(placement.linear())};
}

Shape placed(const Shape& shape, const Placement& placement) {
    return std::visit([&](const auto& kind) { return Shape(placedKind(kind, placement)); }, shape);
}

Obb toObb(const Aabb& box) {
    detail::checkShape(box);
    // The centre is rounded, so the farther side decides.
    const Vec3 center = detail::centerOf(box);
    return {.center = center, .half_extents = glm::max(box.max - center, center - box.min)};
}

Aabb boundingBox(const Shape& shape) {
    const DefaultFloatMode float_mode;
    return std::visit([](const auto& kind) { return boxRound(kind); }, shape);
}

}  // namespace kouten
