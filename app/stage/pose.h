#pragma once

#include <kouten/core/placement.h>

namespace kouten::app {

/// A placement as people give it, in flags and in panels: scaled, then rotated, then moved.
struct Pose {
    Vec3 scale{1};
    Vec3 axis{0, 1, 0};
    double degrees = 0;
    Vec3 offset{0};

    /// Throws Error for a scale or an axis that is zero.
    Placement placement() const;

    /// This pose, followed by a placement that only rotates and moves.
    Pose then(const Placement& rigid) const;

    bool operator==(const Pose&) const = default;
};

}  // namespace kouten::app
