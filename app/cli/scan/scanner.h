#pragma once

#include <functional>
#include <optional>
#include <span>

#include <kouten/collision/ray_grid.h>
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

/// Some whole rows of a scan.
struct ScanBand {
    /// Row by row.
    std::span<const std::optional<Hit>> hits;

    /// For each hit; infinite where there is none.
    std::span<const double> depths;
};

/// Takes a scan a few rows at a time, so that memory does not grow with its size.
struct Scanner {
    const Scene& scene;
    const Sensor& sensor;
    QueryOptions options;
    Progress& progress;

    /// Casts every ray, top band first. A format that must know something of the whole scan before
    /// it writes takes two passes: this is number `pass` (from 0) of `passes`.
    void run(int pass, int passes, const std::function<void(const ScanBand&)>& take) const;
};

}  // namespace kouten::cli
