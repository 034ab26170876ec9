#pragma once

#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/quaternion_double.hpp>

#include <kouten/core/geometry.h>

namespace kouten {

/// Indexed by column and then row, as all of glm's matrices are.
using Mat4 = glm::dmat4;

/// Its constructor takes w, x, y, z.
using Quaternion = glm::dquat;

/// An invertible affine map from a model's own coordinates to the world's.
///
///     Placement().scaled(2).rotated({0, 1, 0}, angle).moved({4, 0, 0})
///
/// Whatever would make it singular or not finite throws Error.
class Placement {
public:
    /// Leaves everything where it is.
    Placement() = default;

    /// Maps p to linear * p + translation.
    Placement(const Mat3& linear, const Vec3& translation);

    /// A rotation, and then a translation. The quaternion may have any length but zero.
    static Placement fromQuaternion(const Quaternion& rotation, const Vec3& translation = Vec3(0));

    /// The matrix acts on column vectors, and its last row must be 0, 0, 0, 1.
    static Placement fromMatrix(const Mat4& matrix);

    /// This placement, followed by a scaling about the world's origin. A negative factor mirrors.
    Placement scaled(const Vec3& factors) const;
    Placement scaled(double factor) const;

    /// This placement, followed by a right-handed rotation about an axis through the world's
    /// origin. The axis may have any length but zero. Quarter turns about x, y and z are exact.
    Placement rotated(const Vec3& axis, double radians) const;

    /// This placement, followed by a translation.
    Placement moved(const Vec3& offset) const;

    /// This placement, followed by another.
    Placement then(const Placement& next) const;

    const Mat3& linear() const { return linear_; }

    const Vec3& translation() const { return translation_; }

    Mat4 matrix() const;

    /// Whether it turns a right hand into a left one.
    bool mirrors() const;

    Vec3 pointToWorld(const Vec3& point) const { return linear_ * point + translation_; }

    Vec3 directionToWorld(const Vec3& direction) const { return linear_ * direction; }

    /// The unit normal of a placed surface. It stays on the same side, in a mirror image too.
    Vec3 normalToWorld(const Vec3& normal) const;

    Vec3 pointToLocal(const Vec3& point) const { return directionToLocal(point - translation_); }

    Vec3 directionToLocal(const Vec3& direction) const {
        return (unscaled_inverse_ * direction) / column_scales_;
    }

    bool operator==(const Placement&) const = default;

private:
    Mat3 linear_{1};
    Vec3 translation_{0};

    // The inverse is kept in two factors, so that undoing a plain scaling is one correctly rounded
    // division: 49 / 49 is 1, but 49 * (1 / 49) is not.
    Vec3 column_scales_{1};
    Mat3 unscaled_inverse_{1};
};

}  // namespace kouten
