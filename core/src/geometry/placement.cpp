#include <kouten/core/placement.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "core/src/geometry/point_check.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// The least determinant of a matrix whose columns have size 1. The inverse of a flatter one would
/// keep fewer than three of its sixteen digits.
constexpr double kMinUnscaledDeterminant = 1e-13;

struct Turn {
    double cosine;
    double sine;
};

/// No double is a quarter turn, so an angle within rounding of one is taken to mean it.
Turn turnOf(double radians) {
    const double quarters = radians / (std::numbers::pi / 2);
    const double whole_quarters = std::round(quarters);
    const Turn turn{std::cos(radians), std::sin(radians)};

    const bool is_whole = std::abs(quarters - whole_quarters) <= 4 * kRoundoff * std::abs(quarters);
    if (is_whole && std::abs(turn.cosine * turn.sine) < 0.25) {
        return {std::round(turn.cosine), std::round(turn.sine)};
    }
    return turn;
}

}  // namespace

Placement::Placement(const Mat3& linear, const Vec3& translation)
    : linear_(linear), translation_(translation) {
    const DefaultFloatMode float_mode;
    checkValidPoint(translation, "a placement's translation");

    Mat3 unscaled(1);
    for (int column = 0; column < 3; ++column) {
        column_scales_[column] = largestMagnitude(linear[column]);
        if (!isValidPoint(linear[column]) || column_scales_[column] < 1 / kMaxCoordinate) {
            throw Error("a placement's scale must be between 1e-50 and 1e50 in size, and not zero");
        }
        unscaled[column] = linear[column] / column_scales_[column];
    }

    if (std::abs(glm::determinant(unscaled)) < kMinUnscaledDeterminant) {
        throw Error("a placement must be invertible, but this one flattens the model");
    }
    unscaled_inverse_ = glm::inverse(unscaled);
}

Placement Placement::fromQuaternion(const Quaternion& rotation, const Vec3& translation) {
    const DefaultFloatMode float_mode;
    const Vec3 axis(rotation.x, rotation.y, rotation.z);
    const double size = std::max(largestMagnitude(axis), std::abs(rotation.w));
    if (!isFinite(axis) || !std::isfinite(rotation.w) || size == 0) {
        throw Error("a rotation's quaternion must be finite and not zero");
    }

    // Dividing by the squared length takes no root, so quarter turns come out exact.
    const Vec3 v = axis / size;
    const double w = rotation.w / size;
    const double factor = 2 / (w * w + lengthSquared(v));
    Mat3 linear(1);
    for (int column = 0; column < 3; ++column) {
        const Vec3 across = glm::cross(v, linear[column]);
        linear[column] += factor * (w * across + glm::cross(v, across));
    }
    return {linear, translation};
}

Placement Placement::fromMatrix(const Mat4& matrix) {
    // Inverting or multiplying matrices leaves a few roundings of a float there.
    constexpr double kLastRowSlack = 1e-6;

    for (int column = 0; column < 4; ++column) {
        if (!(std::abs(matrix[column][3] - (column == 3 ? 1 : 0)) <= kLastRowSlack)) {
            throw Error(
                "a placement's matrix must have the last row 0, 0, 0, 1; if that row holds the "
                "translation, transpose it");
        }
    }
    return {Mat3(matrix), Vec3(matrix[3])};
}

Mat4 Placement::matrix() const {
    Mat4 matrix(linear_);
    matrix[3] = {translation_, 1};
    return matrix;
}

Placement Placement::scaled(const Vec3& factors) const {
    const DefaultFloatMode float_mode;
    return then({Mat3(factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z), Vec3(0)});
}

Placement Placement::scaled(double factor) const {
    const DefaultFloatMode float_mode;
    return scaled(Vec3(factor));
}

Placement Placement::rotated(const Vec3& axis, double radians) const {
    const DefaultFloatMode float_mode;
    if (!isFinite(axis) || axis == Vec3(0)) {
        throw Error("a rotation's axis must be finite and not zero");
    }
    if (!std::isfinite(radians)) {
        throw Error("a rotation's angle must be finite");
    }

    // Rodrigues: the part along the axis stays, and the part across it turns.
    const Vec3 unit_axis = unitVector(axis);
    const Turn turn = turnOf(radians);
    Mat3 rotation(1);
    for (int column = 0; column < 3; ++column) {
        const Vec3 along = unit_axis * unit_axis[column];
        const Vec3 across = rotation[column] - along;
        rotation[column] = along + turn.cosine * across + turn.sine * glm::cross(unit_axis, across);
    }
    return then({rotation, Vec3(0)});
}

Placement Placement::moved(const Vec3& offset) const {
    const DefaultFloatMode float_mode;
    return {linear_, translation_ + offset};
}

Placement Placement::then(const Placement& next) const {
    const DefaultFloatMode float_mode;
    return {next.linear_ * linear_, next.pointToWorld(translation_)};
}

bool Placement::mirrors() const {
    return glm::determinant(unscaled_inverse_) < 0;
}

Vec3 Placement::normalToWorld(const Vec3& normal) const {
    // Normals map by the transpose of the inverse, which a row vector on the left applies.
    return unitVector((normal / column_scales_) * unscaled_inverse_);
}

}  // namespace kouten
