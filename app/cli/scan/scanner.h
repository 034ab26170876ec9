#pragma once

#include <functional>
#include <span>

#include <kouten/collision/ray_grid.h>
#include <kouten/collision/ray_queries.h>
#include <kouten/collision/scene.h>
#include <kouten/collision/target.h>

#include "app/cli/output/progress.h"

namespace kouten::cli {

/// A depth camera or a lidar.
struct Sensor {
    RayGrid rays;

    /// Whether depth is measured along the line of sight, as a camera does, or along each ray.
    bool is_camera;
};

/// Takes a scan a few rows at a time, so that memory does not grow with its size.
struct Scanner {
    const Scene& scene;
    const Sensor& sensor;
    QueryOptions options;
    Progress& progress;

    /// Gives each ray's depth, row by row; infinity for no return. A format that must know
    /// something of the whole scan before it writes takes two passes: this is number `pass` (from
    /// 0) of `passes`.
    void takeDepths(int pass, int passes,
                    const std::function<void(std::span<const double>)>& take) const;

    /// Gives each ray's point, normal, object and triangle, row by row.
    void takePoints(const std::function<void(const HitColumns&)>& take) const;
};

}  // namespace kouten::cli
