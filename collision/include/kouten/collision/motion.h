#pragma once

// How shapes move. Between two poses, the pose's translation goes in a straight line, and the shape
// turns about it evenly, the short way.

#include <span>
#include <vector>

#include <kouten/core/placement.h>

namespace kouten {

/// From one pose to another, in a time of 1. Both may scale, shear or mirror, if they do so alike.
/// Whatever takes a motion throws Error if they differ by more than a rotation and a translation.
struct Motion {
    Placement from = {};
    Placement to = from;

    Placement at(double fraction) const;
};

struct Waypoint {
    double time = 0;
    Placement pose = {};
};

/// A motion from each waypoint to the next. Before the first and after the last, it stands still.
class Path {
public:
    /// Leaves a shape where it is at all times.
    Path() = default;

    /// Throws Error unless the times are finite and increase, and each step is a valid motion.
    explicit Path(std::vector<Waypoint> waypoints);

    std::span<const Waypoint> waypoints() const { return waypoints_; }

    Placement at(double time) const;

private:
    std::vector<Waypoint> waypoints_;
};

}  // namespace kouten
