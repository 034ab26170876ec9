#pragma once

// Each sweep, or sphere cast, moves a sphere's centre straight to `to`, up to its first touch. A
// sphere that starts in contact is blocked only if it moves into the surface. A graze shallower
// than 1e-9 of the radius is no touch. Each throws Error for a radius that is not above 0, and for
// a point or a shape that is not valid.

#include <cstdint>
#include <optional>

#include <kouten/collision/primitives.h>
#include <kouten/collision/shape.h>
#include <kouten/collision/target.h>

namespace kouten {

/// Where a moving sphere first touches a surface, in world space.
struct SweepHit {
    /// The time of impact, from 0 to 1, and the distance travelled by then.
    double fraction = 0;
    double distance = 0;

    Vec3 center{0};
    Vec3 point{0};

    /// The unit vector from `point` toward `center`. For a centre within a solid, it leads out.
    Vec3 normal{0};

    std::uint32_t object = 0;

    /// 0 for a convex shape.
    std::uint32_t triangle = 0;
};

/// Equal fractions go to the lowest object, then triangle; at the start, to the nearest before
/// that.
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
