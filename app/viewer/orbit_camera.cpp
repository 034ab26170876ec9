#include "app/viewer/orbit_camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/src/geometry/vectors.h"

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

double pictureHeightAt(const Camera& camera, const Vec3& point) {
    return 2 * std::tan(camera.fov_y / 2) * glm::distance(camera.position, point);
}

void OrbitCamera::frame(const Layout& layout) {
    const Mat3 to_world = axes();
    const Vec2 slopes = Vec2(area_.size.width, area_.size.height) * (kFill / 2 / focalLength());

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

void OrbitCamera::turnTo(const Vec2& angles) {
    yaw_ = angles.x;
    pitch_ = std::clamp(angles.y, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void OrbitCamera::orbit(const Vec2& drag) {
    const Vec2 turn = drag * (kRadiansPerPictureHeight / size_.height);
    turnTo({yaw_ - turn.x, pitch_ + turn.y});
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
    const Vec2 middle = area_.center() / Vec2(size_.width, size_.height);
    return {.position = pivot_ + to_world[2] * distance_,
            .forward = -to_world[2],
            .up = to_world[1],
            .fov_y = kFovY,
            .shift = {middle.x - 0.5, 0.5 - middle.y},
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

std::optional<Vec2> OrbitCamera::pixelOf(const Vec3& point) const {
    const Vec3 seen = (point - camera().position) * axes();
    if (!(seen.z < 0)) {
        return std::nullopt;
    }
    return area_.center() + Vec2(-seen.x, seen.y) * (focalLength() / seen.z);
}

Vec3 OrbitCamera::toward(double turn, double elevation) const {
    const double azimuth = yaw_ + turn;
    return upright_ * Vec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                           std::cos(azimuth) * std::cos(elevation));
}

Mat3 OrbitCamera::axes() const {
    const Vec3 right = upright_ * Vec3(std::cos(yaw_), 0, -std::sin(yaw_));
    const Vec3 back = toward(0, pitch_);
    return {right, glm::cross(back, right), back};
}

double OrbitCamera::focalLength() const {
    return size_.height / 2.0 / std::tan(kFovY / 2);
}

Vec3 OrbitCamera::directionThrough(const Vec2& pixel) const {
    const Vec2 slopes = (pixel - area_.center()) / focalLength();
    return axes() * Vec3(slopes.x, -slopes.y, -1);
}

}  // namespace kouten::app
