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

/// How far before and behind the pivot an orthographic view reaches at most, over the distance.
/// Float then still places a point to a small part of a pixel.
constexpr double kDeepestOrthographic = 60;

}  // namespace

double pictureHeightAt(const Camera& camera, const Vec3& point) {
    if (camera.orthographic_height > 0) {
        return camera.orthographic_height;
    }
    return 2 * std::tan(camera.fov_y / 2) * glm::distance(camera.position, point);
}

void OrbitCamera::setScene(const Layout& layout) {
    scene_bounds_ = layout.bounds;
    scene_size_ = layout.size;
}

void OrbitCamera::place(const Vec3& pivot, double distance) {
    pivot_ = pivot;
    distance_ = distance;
}

void OrbitCamera::lookAt(const Vec3& point) {
    const Vec3 back = (camera().position - point) * upright_;
    if (!is_orthographic_ && back != Vec3(0)) {
        distance_ = glm::length(back);
        turnTo({std::atan2(back.x, back.z), std::atan2(back.y, std::hypot(back.x, back.z))});
    }
    pivot_ = point;
}

void OrbitCamera::walk(double length) {
    pivot_ -= toward(0, 0) * length;
}

void OrbitCamera::turnHead(double radians) {
    const Vec3 eye = pivot_ + axes()[2] * distance_;
    yaw_ += radians;
    pivot_ = is_orthographic_ ? pivot_ : eye - axes()[2] * distance_;
}

void OrbitCamera::frame(const Layout& layout) {
    const Mat3 to_world = axes();
    const Vec2 slopes = Vec2(area_.size.width, area_.size.height) * (kFill / 2 / focalLength());

    // How far back from the centre the eye must be for each edge of the picture to clear the scene.
    double for_sides = is_orthographic_ ? layout.size / 10 : layout.size;
    double for_top = -kInfinity;
    double for_bottom = -kInfinity;
    for (const Vec3& point : layout.outline) {
        Vec3 seen = (point - layout.center()) * to_world;
        seen.z = is_orthographic_ ? 0 : seen.z;
        for_sides = std::max(for_sides, seen.z + std::abs(seen.x) / slopes.x);
        for_top = std::max(for_top, seen.z + seen.y / slopes.y);
        for_bottom = std::max(for_bottom, seen.z - seen.y / slopes.y);
    }

    // The pivot moves up or down to even out the margins. Moving it aside would make orbits wobble.
    pivot_ = layout.center() + to_world[1] * (slopes.y * (for_top - for_bottom) / 2);
    distance_ = std::max(for_sides, (for_top + for_bottom) / 2);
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

    // The pivot keeps up with a far anchor, or it would end just before the eye.
    const Vec3 back = axes()[2];
    const double lag = (distance_ + glm::dot(pivot_ - anchor, back)) / 2 - distance_;
    if (is_orthographic_) {
        pivot_ += back * (factor < 1 ? glm::dot(anchor - pivot_, back) : 0);
    } else if (factor < 1 && lag > 0) {
        place(pivot_ - back * lag, distance_ + lag);
    }
    place(anchor + (pivot_ - anchor) * factor, distance_ * factor);
}

Vec3 OrbitCamera::anchorInTheOpen(const Vec2& pixel) const {
    // In sizes of the scene.
    constexpr double kBeyond = 0.25;

    const Ray ray = rayThrough(pixel);
    const Vec3 to_min = (scene_bounds_.min - ray.origin) / ray.direction;
    const Vec3 to_max = (scene_bounds_.max - ray.origin) / ray.direction;
    const Vec3 entries = glm::min(to_min, to_max);
    const Vec3 exits = glm::max(to_min, to_max);
    const double exit = std::min({exits.x, exits.y, exits.z});
    if (is_orthographic_ || !(exit > std::max({entries.x, entries.y, entries.z, 0.0}))) {
        return pointUnder(pixel);
    }
    return ray.origin + ray.direction * (exit + kBeyond * scene_size_);
}

Camera OrbitCamera::camera() const {
    const Mat3 to_world = axes();
    const Vec2 middle = area_.center() / Vec2(size_.width, size_.height);
    Camera camera{.position = pivot_ + to_world[2] * distance_,
                  .forward = -to_world[2],
                  .up = to_world[1],
                  .fov_y = kFovY,
                  .shift = {middle.x - 0.5, 0.5 - middle.y},
                  .near_depth = kNearShare * distance_};
    if (is_orthographic_) {
        const Vec3 center = (scene_bounds_.min + scene_bounds_.max) / 2.0;
        const double reach = std::clamp(glm::distance(pivot_, center) + 2 * scene_size_, distance_,
                                        kDeepestOrthographic * distance_);
        camera.position = pivot_ + to_world[2] * reach;
        camera.far_depth = 2 * reach;
        camera.orthographic_height = size_.height * distance_ / focalLength();
    }
    return camera;
}

Vec3 OrbitCamera::sightTo(const Vec3& point) const {
    return is_orthographic_ ? -axes()[2] : point - camera().position;
}

Ray OrbitCamera::rayThrough(const Vec2& pixel) const {
    const Camera seen_from = camera();
    if (is_orthographic_) {
        return {seen_from.position + slopesOf(pixel) * distance_, seen_from.forward,
                seen_from.near_depth};
    }
    const Vec3 direction = seen_from.forward + slopesOf(pixel);
    return {seen_from.position, glm::normalize(direction),
            seen_from.near_depth * glm::length(direction)};
}

Vec3 OrbitCamera::pointUnder(const Vec2& pixel) const {
    return pivot_ + slopesOf(pixel) * distance_;
}

std::optional<Vec2> OrbitCamera::pixelOf(const Vec3& point) const {
    const Vec3 seen = (point - camera().position) * axes();
    if (!(seen.z < 0)) {
        return std::nullopt;
    }
    const double depth = is_orthographic_ ? distance_ : -seen.z;
    return area_.center() + Vec2(seen.x, -seen.y) * (focalLength() / depth);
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

Vec3 OrbitCamera::slopesOf(const Vec2& pixel) const {
    const Vec2 slopes = (pixel - area_.center()) / focalLength();
    return axes() * Vec3(slopes.x, -slopes.y, 0);
}

}  // namespace kouten::app
