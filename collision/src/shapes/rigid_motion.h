#pragma once

#include <optional>

#include <kouten/collision/motion.h>
#include <kouten/collision/primitives.h>

namespace kouten::detail {

/// Where a rigid motion has taken things by some time, and how fast they move then.
struct RigidState {
    /// The rotation less the identity. So a small one keeps its digits, and none leaves no trace.
    Mat3 turn{0};

    Vec3 start_pivot{0};
    Vec3 travel{0};
    Vec3 velocity{0};
    Vec3 angular_velocity{0};

    Vec3 pivot() const { return start_pivot + travel; }

    Vec3 moved(const Vec3& start) const { return start + (travel + turn * (start - start_pivot)); }

    Vec3 turned(const Vec3& direction) const { return direction + turn * direction; }

    Mat3 turned(const Mat3& axes) const { return axes + turn * axes; }

    /// Of the body's point that is there now.
    Vec3 velocityAt(const Vec3& point) const {
        return velocity + glm::cross(angular_velocity, point - pivot());
    }

    Placement placement() const { return {turned(Mat3(1)), moved(Vec3(0))}; }
};

/// A pivot that goes straight, and an even rotation about it, in a time of 1.
struct RigidMotion {
    Vec3 pivot{0};
    Vec3 velocity{0};
    Vec3 angular_velocity{0};

    /// Nothing if the poses differ by more than a rotation and a translation.
    static std::optional<RigidMotion> tryOf(const Motion& motion);

    /// Throws Error in that case.
    static RigidMotion of(const Motion& motion);

    bool turns() const { return angular_velocity != Vec3(0); }

    RigidState at(double time) const;

    /// How far the rotation alone can take a point of a box from where it started.
    double swingOf(const Aabb& box) const;

    /// A box that holds all that starts in another, throughout.
    Aabb sweptBox(const Aabb& box) const;
};

}  // namespace kouten::detail
