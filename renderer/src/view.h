#pragma once

#include <optional>

#include <glm/ext/matrix_float4x4.hpp>
#include <glm/geometric.hpp>

#include <kouten/renderer/frame.h>

namespace kouten::detail {

/// In pixels: how far marks and points are brought toward the eye.
inline constexpr double kMarkLift = 2;

/// A camera at work on a picture of some size. Shaders see only its space: the eye is the origin,
/// x is right, y is up, z is backward, and the unit is the near depth. So float serves at any
/// scale.
class View {
public:
    /// Throws Error for a camera that makes no picture.
    View(const Camera& camera, PixelSize size);

    const Vec3& eye() const { return eye_; }

    /// The length in the world of one unit of this space.
    double unit() const { return unit_; }

    /// Turns the world's directions into this space's.
    const Mat3& rotation() const { return rotation_; }

    Vec3 pointToView(const Vec3& point) const { return rotation_ * (point - eye_) / unit_; }

    /// Of the picture, in pixels.
    const Vec2& halfSize() const { return half_size_; }

    /// Where the view's axis is, in pixels from the middle of the picture.
    const Vec2& shift() const { return shift_; }

    /// How many pixels a unit covers at a depth of one unit.
    double focalLength() const { return focal_length_; }

    bool isOrthographic() const { return is_orthographic_; }

    /// The perspective divide: how many times smaller things look at a depth than at one unit.
    double divisorAt(double depth) const { return is_orthographic_ ? 1 : depth; }

    /// The direction in which a point of this space is seen, of any length.
    Vec3 sightTo(const Vec3& point) const { return is_orthographic_ ? Vec3(0, 0, -1) : point; }

    /// Along the line of sight. What is translucent is sorted by this.
    double distanceTo(const Vec3& point) const {
        return is_orthographic_ ? -point.z : glm::length(point);
    }

    /// OpenGL's depth, from -1 at the near depth to 1 at the far one.
    double deviceDepth(double depth) const {
        return depth_offset_ + (is_orthographic_ ? depth_factor_ * depth : depth_factor_ / depth);
    }

    /// Its dot product with (x, y, z, 1) is negative where the plane cuts away, and is zero
    /// everywhere if there is none. Throws Error for a plane without a normal.
    glm::vec4 clipEquation(const std::optional<ClipPlane>& plane) const;

    glm::mat4 projection() const;

    /// Where a line, a dot or a label at a point of this space is drawn: x and y in pixels from
    /// the middle of the picture, then OpenGL's depth. That is a little nearer than the point, so
    /// that it shows on a surface that it lies in.
    Vec3 projectMark(const Vec3& point, float pixel_scale) const;

private:
    Vec3 eye_;
    double unit_;
    bool is_orthographic_;
    Mat3 rotation_;
    Vec2 half_size_;
    Vec2 shift_;
    double focal_length_;
    double depth_offset_;
    double depth_factor_;
};

}  // namespace kouten::detail
