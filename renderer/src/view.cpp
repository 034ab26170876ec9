#include "renderer/src/view.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/matrix.hpp>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {

View::View(const Camera& camera, PixelSize size)
    : eye_(camera.position),
      unit_(camera.near_depth),
      is_orthographic_(camera.orthographic_height > 0),
      half_size_(size.width / 2.0, size.height / 2.0),
      shift_(2.0 * camera.shift * half_size_) {
    const Vec3 back = -unitVector(camera.forward);
    const Vec3 right = unitVector(glm::cross(unitVector(camera.up), back));
    if (!isFinite(eye_) || !isFinite(right)) {
        throw Error("a camera needs a finite position, and a forward and an up that differ");
    }
    if (!isFinite(Vec3(shift_, 0))) {
        throw Error("a camera's shift must be finite");
    }
    if (!(camera.near_depth > 0 && camera.near_depth < camera.far_depth)) {
        throw Error("a camera's near depth must be above 0 and below its far depth");
    }

    rotation_ = glm::transpose(Mat3(right, glm::cross(back, right), back));
    if (is_orthographic_) {
        if (!std::isfinite(camera.far_depth) || !std::isfinite(camera.orthographic_height)) {
            throw Error("an orthographic camera needs a finite height and far depth");
        }
        focal_length_ = 2 * half_size_.y * unit_ / camera.orthographic_height;
        depth_factor_ = 2 / (camera.far_depth / unit_ - 1);
        depth_offset_ = -1 - depth_factor_;
        return;
    }

    if (!(camera.fov_y > 0 && camera.fov_y < std::numbers::pi)) {
        throw Error("a camera's field of view must be above 0 and below half a turn");
    }
    focal_length_ = half_size_.y / std::tan(camera.fov_y / 2);
    const double near_over_far = camera.near_depth / camera.far_depth;
    depth_offset_ = (1 + near_over_far) / (1 - near_over_far);
    depth_factor_ = -2 / (1 - near_over_far);
}

glm::mat4 View::projection() const {
    glm::mat4 matrix(0);
    matrix[0].x = static_cast<float>(focal_length_ / half_size_.x);
    matrix[1].y = static_cast<float>(focal_length_ / half_size_.y);
    if (is_orthographic_) {
        matrix[2].z = static_cast<float>(-depth_factor_);
        matrix[3] = glm::vec4(shift_ / half_size_, depth_offset_, 1);
        return matrix;
    }
    matrix[2].x = static_cast<float>(-shift_.x / half_size_.x);
    matrix[2].y = static_cast<float>(-shift_.y / half_size_.y);
    matrix[2].z = static_cast<float>(-depth_offset_);
    matrix[2].w = -1;
    matrix[3].z = static_cast<float>(depth_factor_);
    return matrix;
}

glm::vec4 View::clipEquation(const std::optional<ClipPlane>& plane) const {
    // As a share of the distance. A face that lies in the plane is kept in spite of rounding.
    constexpr double kSlack = 2e-6;

    if (!plane) {
        return glm::vec4(0);
    }
    const Vec3 normal = rotation_ * unitVector(plane->normal);
    const Vec3 point = pointToView(plane->point);
    if (!isFinite(normal) || !isFinite(point)) {
        throw Error("a clip plane needs a finite point, and a normal other than zero");
    }
    return {-normal, glm::dot(normal, point) + kSlack * glm::length(point)};
}

Vec3 View::projectMark(const Vec3& point, float pixel_scale) const {
    const double pixels_per_unit = focal_length_ / divisorAt(-point.z);
    const double lifted = std::max(-point.z - kMarkLift * pixel_scale / pixels_per_unit, 1.0);
    return {Vec2(point) * pixels_per_unit + shift_, deviceDepth(lifted)};
}

}  // namespace kouten::detail
