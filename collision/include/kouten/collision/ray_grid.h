#pragma once

#include <cstddef>
#include <limits>
#include <numbers>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// Where a camera or a lidar stands, which way it faces, and how far it sees.
struct Viewpoint {
    Vec3 from{0};
    Vec3 at{0, 0, -1};

    /// Roughly the top of the picture. If it lies along the line of sight, another direction is
    /// taken: looking down with y up, the top of the picture is -z.
    Vec3 up{0, 1, 0};

    /// The range of every ray, measured along the ray.
    double min_distance = 0;
    double max_distance = std::numeric_limits<double>::infinity();
};

/// One ray through the centre of each square pixel.
struct PinholeCamera {
    Viewpoint viewpoint = {};

    /// The angle from the picture's top edge to its bottom edge, above 0 and below pi.
    double fov_y = std::numbers::pi / 3;

    int width = 640;
    int height = 480;
};

/// A spinning lidar. Its picture is a panorama with `at` in the middle: a row for each channel,
/// the highest first, and columns that turn from left to right through one revolution.
/// It spins about the top of its picture, which is `up` made perpendicular to the line of sight.
struct Lidar {
    Viewpoint viewpoint = {};
    int channels = 64;
    int columns = 1024;

    /// The elevations of the last and the first channel, within pi/2 of level. The others are
    /// evenly spaced between them. A single channel looks midway.
    double lowest_elevation = -std::numbers::pi / 8;
    double highest_elevation = std::numbers::pi / 8;
};

/// The rays of a camera or a lidar, made as they are needed. The top row comes first.
class RayGrid {
public:
    /// The most rays along one side.
    static constexpr int kMaxSide = 1'000'000;

    /// Both throw Error for an impossible device, naming the cause.
    explicit RayGrid(const PinholeCamera& camera);
    explicit RayGrid(const Lidar& lidar);

    int width() const { return static_cast<int>(columns_.size()); }

    int height() const { return static_cast<int>(rows_.size()); }

    std::size_t size() const { return columns_.size() * rows_.size(); }

    /// Unit vectors toward `at`, and toward the right and the top of the picture.
    const Vec3& forward() const { return forward_; }

    const Vec3& right() const { return right_; }

    const Vec3& up() const { return up_; }

    /// The column must be below width(), and the row below height().
    Ray ray(int column, int row) const {
        Ray result = shared_;
        result.direction = rows_[row].level * columns_[column] + rows_[row].rise;
        return result;
    }

    /// Some of the rows, for taking a large picture in bands. Throws Error if they do not exist.
    RayGrid band(int first_row, int row_count) const;

private:
    struct Row {
        double level;
        Vec3 rise;
    };

    explicit RayGrid(const Viewpoint& viewpoint);

    Ray shared_;
    Vec3 forward_{0};
    Vec3 right_{0};
    Vec3 up_{0};
    std::vector<Vec3> columns_;
    std::vector<Row> rows_;
};

}  // namespace kouten
