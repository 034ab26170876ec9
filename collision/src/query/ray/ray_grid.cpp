#include <kouten/collision/ray_grid.h>

#include <array>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/query/ray/ray_check.h"
#include "core/src/geometry/point_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// The sine of the angle within which `up` counts as lying along the line of sight. Nearer to it,
/// rounding would decide which way the picture is rotated.
constexpr double kMinUpAngle = 1e-9;

void checkSide(std::string_view name, int count) {
    if (count < 1 || count > RayGrid::kMaxSide) {
        throw Error(fmt::format("{} must be from 1 to {}, not {}", name, RayGrid::kMaxSide, count));
    }
}

/// The top of the picture when looking along `up` or against it: what it becomes if the camera
/// gets there by tilting from its usual view, along -z, or along +y where z is up.
Vec3 fallbackUp(const Vec3& forward, const Vec3& up) {
    const Vec3 level_view = std::abs(up.z) > 0.5 ? Vec3(0, 1, 0) : Vec3(0, 0, -1);
    return glm::dot(forward, up) < 0 ? level_view : -level_view;
}

/// The centre of a cell, counted in cells from the middle of `count`.
double fromMiddle(int cell, int count) {
    return cell + 0.5 - count / 2.0;
}

}  // namespace

RayGrid::RayGrid(const Viewpoint& viewpoint) {
    const DefaultFloatMode float_mode;
    checkValidPoints(std::array{viewpoint.from, viewpoint.at}, "a viewpoint's 'from' and 'at'");
    if (viewpoint.from == viewpoint.at) {
        throw Error("a viewpoint's 'at' equals its 'from', so it looks nowhere");
    }
    if (!isFinite(viewpoint.up) || viewpoint.up == Vec3(0)) {
        throw Error("a viewpoint's 'up' must be finite and not zero");
    }

    forward_ = unitVector(viewpoint.at - viewpoint.from);
    const Vec3 up = unitVector(viewpoint.up);
    const bool is_along_sight = glm::length(glm::cross(forward_, up)) < kMinUpAngle;
    const Vec3 sideways = glm::cross(forward_, is_along_sight ? fallbackUp(forward_, up) : up);
    up_ = unitVector(glm::cross(sideways, forward_));
    right_ = unitVector(glm::cross(forward_, up_));

    shared_ = {viewpoint.from, forward_, viewpoint.min_distance, viewpoint.max_distance};
    detail::checkRay(shared_);
}

RayGrid::RayGrid(const PinholeCamera& camera) : RayGrid(camera.viewpoint) {
    const DefaultFloatMode float_mode;
    checkSide("a camera's width", camera.width);
    checkSide("a camera's height", camera.height);
    if (!(camera.fov_y > 0 && camera.fov_y < std::numbers::pi)) {
        throw Error("a camera's field of view must be above 0 and below 180 degrees");
    }

    const double pixel = 2 * std::tan(camera.fov_y / 2) / camera.height;
    for (int column = 0; column < camera.width; ++column) {
        columns_.push_back(forward_ + right_ * (pixel * fromMiddle(column, camera.width)));
    }
    for (int row = 0; row < camera.height; ++row) {
        rows_.push_back({1, up_ * (-pixel * fromMiddle(row, camera.height))});
    }
}

RayGrid::RayGrid(const Lidar& lidar) : RayGrid(lidar.viewpoint) {
    const DefaultFloatMode float_mode;
    constexpr double kZenith = std::numbers::pi / 2;

    checkSide("a lidar's channels", lidar.channels);
    checkSide("a lidar's columns", lidar.columns);
    if (!(-kZenith <= lidar.lowest_elevation && lidar.lowest_elevation <= lidar.highest_elevation &&
          lidar.highest_elevation <= kZenith)) {
        throw Error("a lidar's elevations must run from low to high, within 90 degrees of level");
    }

    for (int column = 0; column < lidar.columns; ++column) {
        const double azimuth =
            2 * std::numbers::pi * fromMiddle(column, lidar.columns) / lidar.columns;
        columns_.push_back(forward_ * std::cos(azimuth) + right_ * std::sin(azimuth));
    }
    for (int channel = 0; channel < lidar.channels; ++channel) {
        const double share = lidar.channels == 1 ? 0.5 : channel / (lidar.channels - 1.0);
        const double elevation = std::lerp(lidar.highest_elevation, lidar.lowest_elevation, share);
        rows_.push_back({std::cos(elevation), up_ * std::sin(elevation)});
    }
}

RayGrid RayGrid::band(int first_row, int row_count) const {
    if (first_row < 0 || row_count < 1 || row_count > height() - first_row) {
        throw Error(fmt::format("a grid of {} rows has no band of {} from row {}", height(),
                                row_count, first_row));
    }
    RayGrid band = *this;
    band.rows_.assign(rows_.begin() + first_row, rows_.begin() + first_row + row_count);
    return band;
}

}  // namespace kouten
