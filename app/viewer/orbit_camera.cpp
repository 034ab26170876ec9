#include "app/viewer/orbit_camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/src/vectors.h"

namespace kouten::app {
namespace {

constexpr double kFovY = 0.56;

/// The share of the picture's width or height that a framed scene takes.
constexpr double kFill = 0.88;

constexpr double kRadiansPerPictureHeight = 4;

/// The near depth over the distance to the pivot. Depths near the pivot are then told apart to
/// about a fiftieth of a pixel.
constexpr double kNearShare = 0.01;

/// The least distance, over the size of the coordinates: a pixel is still several roundings wide.
constexpr double kNearestZoom = 1e-11;

/// The greatest distance, over the size of the scene, which is then a few pixels wide.
constexpr double kFarthestZoom = 300;

}  // namespace

void OrbitCamera::frame(const Layout& layout) {
    const Mat3 to_world = axes();
    const Vec2 slopes = Vec2(size_.width, size_.height) * (kFill / 2 / focalLength());

    // How far back from the centre the eye must be for each edge of the picture to clear the scene.
    double for_sides = layout.size;
    double for_top = -kInfinity;
    double for_bottom = -kInfinity;
    for (const Vec3& point : layout.outline) {
        const Vec3 seen = (point - layout.center()) * to_world;
        for_sides = std::max(for_sides, seen.z + std::abs(seen.x) / slopes.x);
        for_top = std::max(for_top, seen.z + seen.y / slopes.y);
        for_bottom = std::max(for_bottom, seen.z - seen.y / slopes.y);
    }

    // The pivot moves up or down to even out the margins. Moving it aside would make orbits wobble.
    pivot_ = layout.center() + to_world[1] * (slopes.y * (for_top - for_bottom) / 2);
    distance_ = std::max(for_sides, (for_top + for_bottom) / 2);
    scene_size_ = layout.size;
}

void OrbitCamera::orbit(const Vec2& drag) {
    const Vec2 turn = drag * (kRadiansPerPictureHeight / size_.height);
    yaw_ -= turn.x;
    pitch_ = std::clamp(pitch_ + turn.y, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void OrbitCamera::pan(const Vec2& drag) {
    pivot_ += axes() * Vec3(-drag.x, drag.y, 0) * (distance_ / focalLength());
}

void OrbitCamera::zoom(double factor, const Vec3& anchor) {
    const double nearest = kNearestZoom * std::max(largestMagnitude(anchor), scene_size_);
    const double farthest = kFarthestZoom * scene_size_;
    factor =
        std::clamp(factor, std::min(nearest / distance_, 1.0), std::max(farthest / distance_, 1.0));
    pivot_ = anchor + (pivot_ - anchor) * factor;
    distance_ *= factor;
}

Camera OrbitCamera::camera() const {
    const Mat3 to_world = axes();
    return {.position = pivot_ + to_world[2] * distance_,
            .forward = -to_world[2],
            .up = to_world[1],
            .fov_y = kFovY,
            .near_depth = kNearShare * distance_};
}

Ray OrbitCamera::rayThrough(const Vec2& pixel) const {
    const Camera seen_from = camera();
    const Vec3 direction = directionThrough(pixel);
    return {.origin = seen_from.position,
            .direction = glm::normalize(direction),
            .min_distance = seen_from.near_depth * glm::length(direction)};
}

Vec3 OrbitCamera::pointUnder(const Vec2& pixel) const {
    return camera().position + directionThrough(pixel) * distance_;
}

Mat3 OrbitCamera::axes() const {
    const Vec3 right(std::cos(yaw_), 0, -std::sin(yaw_));
    const Vec3 back(std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_),
                    std::cos(yaw_) * std::cos(pitch_));
    return {right, glm::cross(back, right), back};
}

double OrbitCamera::focalLength() const {
    return size_.height / 2.0 / std::tan(kFovY / 2);
}

Vec3 OrbitCamera::directionThrough(const Vec2& pixel) const {
    const Vec2 slopes = (pixel - Vec2(size_.width, size_.height) / 2.0) / focalLength();
    return axes() * Vec3(slopes.x, -slopes.y, -1);
}

}  // namespace kouten::app
