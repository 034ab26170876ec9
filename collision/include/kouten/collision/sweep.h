#pragma once

// A sweep, or shape cast, moves a shape up to its first touch. One that starts in contact is
// blocked only if it moves into the surface. A model is a surface, which stops it from either side.
// Each throws Error for a point, a shape or a motion that is not valid.

#include <cstdint>
#include <optional>

#include <kouten/collision/motion.h>
#include <kouten/collision/primitives.h>
#include <kouten/collision/shape.h>
#include <kouten/collision/target.h>

namespace kouten {

/// Where a moving shape first touches a surface, in world space.
struct SweepHit {
    /// The time of impact, from 0 to 1, and how far the centre is from its start by then.
    double fraction = 0;
    double distance = 0;

    Vec3 center{0};
    Vec3 point{0};

    /// The unit vector that leads from the surface at `point` toward the shape, or out of a solid.
    Vec3 normal{0};

    std::uint32_t object = 0;

    /// 0 for a convex shape.
    std::uint32_t triangle = 0;

    /// False if an iteration ran out of steps, so that the hit may be too early.
    bool converged = true;
};

/// Moves and turns any shape, as placed(shape, motion.at(fraction)).
std::optional<SweepHit> sweepShape(TargetView target, const Shape& shape, const Motion& motion,
                                   const QueryOptions& options = {});

/// Moves a sphere's centre straight to `to`, which is quicker. The radius must be above 0, and a
/// graze shallower than 1e-9 of it is no touch. Equal fractions go to the lowest object, then
/// triangle; at the start, to the nearest before that.
///
/// A sphere that starts in contact may slide along a floor, over the edges within it and over
/// cracks up to 1e-3 of its radius. A centre within a convex shape is blocked unless it moves
/// toward the nearest side or along it.
std::optional<SweepHit> sweepSphere(TargetView target, const Sphere& sphere, const Vec3& to,
                                    const QueryOptions& options = {});

std::optional<SweepHit> sweepSphere(const Shape& shape, const Sphere& sphere, const Vec3& to);

/// A collider is both a target and a shape, and this settles the choice.
inline std::optional<SweepHit> sweepSphere(const Collider& collider, const Sphere& sphere,
                                           const Vec3& to) {
    return sweepSphere(TargetView(collider), sphere, to);
}

/// Against another sphere, which goes straight to `other_to` in the same time. The hit is that of
/// `sphere`, with `point` on the other.
std::optional<SweepHit> sweepSpheres(const Sphere& other, const Vec3& other_to,
                                     const Sphere& sphere, const Vec3& to);

}  // namespace kouten
