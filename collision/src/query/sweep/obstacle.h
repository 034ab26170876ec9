#pragma once

#include <cstdint>
#include <optional>

#include <kouten/collision/shape.h>

#include "collision/src/query/sweep/trajectory.h"
#include "collision/src/shapes/rigid_motion.h"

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

    /// Null if it stands still.
    const RigidState* motion = nullptr;

    Vec3 velocityAt(const Vec3& point) const {
        return motion != nullptr ? motion->velocityAt(point) : Vec3(0);
    }

    /// The Coriolis and centripetal acceleration that a sphere needs to go straight in its frame.
    Vec3 frameAccelerationOf(const Trajectory& path) const;

    /// The path in its frame, in which it stands still. If it turns, that is right to second order.
    Trajectory relative(const Trajectory& path) const {
        if (motion == nullptr) {
            return path;
        }
        return {path.start, path.velocity - velocityAt(path.start),
                path.acceleration - frameAccelerationOf(path), path.radius};
    }

    /// A centre that lies on a triangle has no side, and gets the normal against its `direction`.
    Proximity proximityTo(const Vec3& center, const Vec3& direction = Vec3(0)) const;
};

struct Impact {
    double time = 0;
    Proximity proximity;
    Vec3 surface_velocity{0};
};

/// The first time, up to `duration`, at which a sphere touches an obstacle and moves into it.
/// The path is in the obstacle's frame.
std::optional<Impact> timeOfImpact(const Trajectory& path, double duration,
                                   const Obstacle& obstacle);

/// Takes an impact of a smaller sphere on the same path back to the time when this one touched.
/// If this one has overlapped since it started, the time stays as it is.
Impact rewindToTouch(const Trajectory& path, const Impact& core_impact);

}  // namespace kouten::detail
