#include "collision/src/shapes/shape_check.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "collision/src/shapes/hull_data.h"
#include "core/src/geometry/point_check.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// How far the products of a box's axes may be from 0 and 1. Axes that came through float pass.
constexpr double kMaxSkew = 1e-6;

bool isValidSize(double size) {
    return size >= 0 && size <= kMaxCoordinate;
}

void checkKind(const Triangle& triangle) {
    checkValidPoints(triangle, "a triangle's corners");
}

template <typename Model>
void checkKind(const Placed<Model>& shape) {
    const Aabb box = placed(ownBounds(shape.model), shape.placement);
    if (!isValidPoint(box.min) || !isValidPoint(box.max)) {
        throw Error("a model is placed beyond the largest coordinate, 1e50");
    }
}

template <typename Primitive>
void checkKind(const Primitive& primitive) {
    checkShape(primitive);
}

}  // namespace

void checkShape(const Sphere& sphere) {
    if (!isValidPoint(sphere.center) || !isValidSize(sphere.radius)) {
        throw Error("a sphere must be finite, with a radius that is not negative");
    }
}

void checkShape(const Aabb& box) {
    if (!isValidPoint(box.min) || !isValidPoint(box.max) || glm::min(box.min, box.max) != box.min) {
        throw Error("a box must be finite, with its min no greater than its max");
    }
}

void checkShape(const Obb& box) {
    const Mat3 skew = glm::transpose(box.axes) * box.axes - Mat3(1);
    for (int axis = 0; axis < 3; ++axis) {
        if (!isValidPoint(box.center) || !isValidSize(box.half_extents[axis])) {
            throw Error("a box must be finite, with half extents that are not negative");
        }
        if (!(lengthSquared(skew[axis]) <= kMaxSkew * kMaxSkew)) {
            throw Error("a box's axes must be unit vectors that are square to each other");
        }
    }
}

void checkShape(const Capsule& capsule) {
    if (!isValidPoint(capsule.from) || !isValidPoint(capsule.to) || !isValidSize(capsule.radius)) {
        throw Error("a capsule must be finite, with a radius that is not negative");
    }
}

void checkShape(const Shape& shape) {
    std::visit([](const auto& kind) { checkKind(kind); }, shape);
}

}  // namespace kouten::detail
