#pragma once

#include <cstdint>
#include <optional>

#include <kouten/collision/shape.h>

#include "collision/src/query/sweep/trajectory.h"

namespace kouten::detail {

/// The closest point of an obstacle to a sphere's centre.
struct Proximity {
    /// The nearest point of the obstacle's surface.
    Vec3 point{0};

    /// The unit vector that leads away from there.
    Vec3 normal{0};

    /// Negative inside a solid.
    double distance = 0;
};

/// One convex thing in a sphere's way, in world space: a triangle of a model, or a solid.
struct Obstacle {
    Triangle corners{};

    /// Null for a triangle of a model.
    const Shape* solid = nullptr;

    std::uint32_t object = 0;
    std::uint32_t triangle = 0;

    /// A centre that lies on a triangle has no side, and gets the normal against its `direction`.
    Proximity proximityTo(const Vec3& center, const Vec3& direction = Vec3(0)) const;
};

struct Impact {
    double time = 0;
    Proximity proximity;
};

/// The first time, up to `duration`, at which a sphere touches an obstacle and moves into it.
std::optional<Impact> timeOfImpact(const Trajectory& path, double duration,
                                   const Obstacle& obstacle);

/// Takes an impact of a smaller sphere on the same path back to the time when this one touched.
/// If this one has overlapped since it started, the time stays as it is.
Impact rewindToTouch(const Trajectory& path, const Impact& core_impact);

}  // namespace kouten::detail
