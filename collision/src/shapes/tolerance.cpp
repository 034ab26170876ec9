#include "collision/src/shapes/tolerance.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/hull_data.h"

namespace kouten::detail {
namespace {

// A diagonal is that of a box which rotates with its shape, so no rigid motion changes it.

double ownDiagonal(const Sphere& sphere) {
    return 2 * std::numbers::sqrt3 * sphere.radius;
}

double ownDiagonal(const Obb& box) {
    return 2 * glm::length(box.half_extents);
}

double ownDiagonal(const Capsule& capsule) {
    return glm::length(Vec3(glm::distance(capsule.from, capsule.to), 0, 0) + 2 * capsule.radius);
}

double ownDiagonal(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return std::sqrt(std::max({lengthSquared(b - a), lengthSquared(c - b), lengthSquared(a - c)}));
}

template <typename Model>
double ownDiagonal(const Placed<Model>& shape) {
    return placedDiagonal(ownBounds(shape.model), shape.placement);
}

/// The largest number that is met in working out a point of the shape.
template <typename Primitive>
double largestTerm(const Primitive& primitive) {
    return largestMagnitude(reachOf(boundingBox(Shape(primitive))));
}

template <typename Model>
double largestTerm(const Placed<Model>& shape) {
    return largestPlacedTerm(ownBounds(shape.model), shape.placement);
}

}  // namespace

double placedDiagonal(const Aabb& box, const Placement& placement) {
    double square = 0;
    for (int axis = 0; axis < 3; ++axis) {
        square += lengthSquared(placement.linear()[axis] * (box.max[axis] - box.min[axis]));
    }
    return std::sqrt(square);
}

double diagonalOfShape(const Shape& shape) {
    return std::visit([](const auto& kind) { return ownDiagonal(kind); }, shape);
}

double roundingOfShape(const Shape& shape) {
    return kRoundingsOfAShape * kRoundoff *
           std::visit([](const auto& kind) { return largestTerm(kind); }, shape);
}

double touchTolerance(const Shape& a, const Shape& b) {
    return kTouchShare * std::min(diagonalOfShape(a), diagonalOfShape(b)) +
           (roundingOfShape(a) + roundingOfShape(b));
}

double touchMargin(const Shape& shape) {
    return kTouchShare * diagonalOfShape(shape) + 2 * roundingOfShape(shape);
}

}  // namespace kouten::detail
