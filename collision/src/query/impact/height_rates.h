#pragma once

#include <algorithm>
#include <cmath>

#include "collision/src/shapes/convex/directions.h"
#include "collision/src/shapes/rigid_motion.h"

namespace kouten::detail {

/// The heights of a body's points along a unit normal that is fixed to a frame.
///
/// Let u and w be the angular velocities of frame and body, and d = w - u. A point is at q + r from
/// the frame's pivot, where q is on the body's axis and moves at v, and r turns about that axis.
/// Differentiating the height twice gives
///
///     -2 n.(u x v) + n.(u x (u x q)) - n.(u x (d x r)) + n.(d x (w x r))
///
/// and the first three terms have the constant factor |u x n|.
class HeightRates {
public:
    HeightRates(const RigidState& frame, const RigidState& body, const Vec3& normal, double time)
        : frame_(frame),
          body_(body),
          normal_(normal),
          time_(time),
          axis_(convex::directionOf(body.angular_velocity)),
          tilt_(glm::length(glm::cross(frame.angular_velocity, normal))) {
        const Vec3& u = frame.angular_velocity;
        const Vec3 d = body.angular_velocity - u;
        const double spin = glm::length(d);
        const double across = std::min(spin, glm::length(glm::cross(normal, d)) + tilt_ * spin);
        sideways_ = glm::cross(u, body.velocity - frame.velocity);
        coriolis_ = tilt_ > 0 ? 2 * glm::length(sideways_) / glm::length(u) : 0;
        bend_per_radius_ = tilt_ * spin + across * glm::length(body.angular_velocity);
    }

    double speedAt(const Vec3& point) const {
        return glm::dot(normal_, body_.velocityAt(point) - frame_.velocityAt(point));
    }

    /// It holds for all times from 0 to 1, and is convex in the point.
    double bendAt(const Vec3& point) const {
        const Vec3 r =
            axis_ == Vec3(0) ? axis_ : convex::perpendicularPart(point - body_.pivot(), axis_);
        double bend = bend_per_radius_ * glm::length(r);
        if (tilt_ > 0) {
            const Vec3 swing = glm::cross(frame_.angular_velocity, point - r - frame_.pivot());
            const double widest = std::max(lengthSquared(swing - sideways_ * time_),
                                           lengthSquared(swing + sideways_ * (1 - time_)));
            bend += tilt_ * (coriolis_ + std::sqrt(widest));
        }
        return bend;
    }

private:
    const RigidState& frame_;
    const RigidState& body_;
    Vec3 normal_;
    double time_;
    Vec3 axis_;
    double tilt_;
    Vec3 sideways_;
    double coriolis_;
    double bend_per_radius_;
};

}  // namespace kouten::detail
