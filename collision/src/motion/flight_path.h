#pragma once

#include <cstdint>
#include <optional>

#include <kouten/collision/target.h>

namespace kouten::detail {

/// A sphere whose centre follows a parabola, or a straight line if it does not accelerate.
struct FlightPath {
    Vec3 start;
    Vec3 velocity;
    Vec3 acceleration;
    double radius;

    Vec3 positionAt(double time) const {
        return start + (velocity + acceleration * (time / 2)) * time;
    }

    Vec3 velocityAt(double time) const { return velocity + acceleration * time; }
};

struct Impact {
    double time = 0;
    Vec3 point{0};

    /// The unit vector from `point` toward the sphere's centre.
    Vec3 normal{0};

    std::uint32_t object = 0;
    std::uint32_t triangle = 0;
};

/// The first time, up to `duration`, at which the sphere touches a triangle and moves into it.
std::optional<Impact> hitTriangle(const FlightPath& path, double duration,
                                  const Triangle& triangle);

/// The same for all of a target. Equal times go to the lowest object, then triangle.
std::optional<Impact> firstImpact(Target target, const FlightPath& path, double duration,
                                  std::uint32_t mask);

}  // namespace kouten::detail
