#pragma once

#include <cstdint>
#include <optional>

#include <kouten/collision/bounds.h>
#include <kouten/collision/target.h>

namespace kouten {

/// Where a moving sphere first touches a surface, in world space.
struct SweepHit {
    /// How much of the motion was made, from 0 to 1, and how far that is.
    double fraction = 0;
    double distance = 0;

    Vec3 center{0};
    Vec3 point{0};

    /// The unit vector from `point` toward `center`.
    Vec3 normal{0};

    std::uint32_t object = 0;
    std::uint32_t triangle = 0;
};

/// Moves a sphere's centre straight to `to`, and stops it at its first touch. A sphere that starts
/// in contact is blocked only if it moves into the surface. A graze shallower than 1e-9 of the
/// radius is no touch.
/// Throws Error for a radius that is not above 0, or a point that is not valid.
std::optional<SweepHit> sweepSphere(Target target, const Sphere& sphere, const Vec3& to,
                                    const QueryOptions& options = {});

}  // namespace kouten
