#include "collision/src/shapes/rigid_motion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <kouten/core/error.h>

#include "collision/src/shapes/boxes.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {

std::optional<RigidMotion> RigidMotion::tryOf(const Motion& motion) {
    // How far the products of a rotation's columns may be from 0 and 1. Poses in float pass.
    constexpr double kMaxDistortion = 1e-5;

    // In radians. A smaller angle is the rounding of the two poses.
    constexpr double kSmallestAngle = 16 * kRoundoff;

    const auto& [from, to] = motion;
    RigidMotion rigid{from.translation(), to.translation() - from.translation()};
    if (from.linear() == to.linear()) {
        return rigid;
    }

    Mat3 rotation(1);
    for (int axis = 0; axis < 3; ++axis) {
        rotation[axis] = to.directionToWorld(from.directionToLocal(rotation[axis]));
    }
    const Mat3 distortion = glm::transpose(rotation) * rotation - Mat3(1);
    if (!(largestMagnitude(mappedReach(distortion, Vec3(1))) <= kMaxDistortion) ||
        from.mirrors() != to.mirrors()) {
        return std::nullopt;
    }

    const Quaternion turn = glm::quat_cast(rotation);
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * std::copysign(1.0, turn.w);
    const double angle = 2 * std::atan2(glm::length(axis), std::abs(turn.w));
    if (angle > kSmallestAngle) {
        rigid.angular_velocity = unitVector(axis) * angle;
    }
    return rigid;
}

RigidMotion RigidMotion::of(const Motion& motion) {
    const std::optional<RigidMotion> rigid = tryOf(motion);
    if (!rigid) {
        throw Error("a motion may turn and move a shape, but its two poses must scale it alike");
    }
    return *rigid;
}

RigidState RigidMotion::at(double time) const {
    RigidState state{Mat3(0), pivot, velocity * time, velocity, angular_velocity};
    if (!turns()) {
        return state;
    }

    // Rodrigues' formula by the half angle, in which 1 - cos does not cancel.
    const double speed = glm::length(angular_velocity);
    const double half_angle = speed * time / 2;
    const Vec3 axis = angular_velocity * (std::sin(half_angle) / speed);
    const double cosine = std::cos(half_angle);
    for (int column = 0; column < 3; ++column) {
        const Vec3 across = glm::cross(axis, Mat3(1)[column]);
        state.turn[column] = 2.0 * (cosine * across + glm::cross(axis, across));
    }
    return state;
}

double RigidMotion::swingOf(const Aabb& box) const {
    if (!turns()) {
        return 0;
    }
    const double angle = glm::length(angular_velocity);
    const double lever = glm::length(glm::cross(angular_velocity / angle, centerOf(box) - pivot)) +
                         glm::distance(box.min, box.max) / 2;
    return lever * std::min(angle, 2.0);
}

Aabb RigidMotion::sweptBox(const Aabb& box) const {
    const double swing = swingOf(box);
    return {box.min + glm::min(velocity, 0.0) - swing, box.max + glm::max(velocity, 0.0) + swing};
}

}  // namespace detail

Placement Motion::at(double fraction) const {
    const DefaultFloatMode float_mode;
    const detail::RigidState state = detail::RigidMotion::of(*this).at(fraction);
    return fraction == 1 ? to : Placement(state.turned(from.linear()), state.pivot());
}

Path::Path(std::vector<Waypoint> waypoints) : waypoints_(std::move(waypoints)) {
    const DefaultFloatMode float_mode;
    for (std::size_t index = 0; index < waypoints_.size(); ++index) {
        const auto& [time, pose] = waypoints_[index];
        const auto refuse = [&](const char* cause) {
            throw Error(fmt::format("waypoint {}: {}", index, cause));
        };
        if (!(std::abs(time) <= kMaxCoordinate)) {
            refuse("its time must be finite and at most 1e50");
        }
        if (index > 0 && time <= waypoints_[index - 1].time) {
            refuse("its time must be later than the one before");
        }
        if (index > 0 && !detail::RigidMotion::tryOf({waypoints_[index - 1].pose, pose})) {
            refuse("its pose must scale as the one before does");
        }
    }
}

Placement Path::at(double time) const {
    if (waypoints_.empty()) {
        return {};
    }
    const auto next = std::ranges::upper_bound(waypoints_, time, {}, &Waypoint::time);
    if (next == waypoints_.begin()) {
        return next->pose;
    }
    const Waypoint& last = *(next - 1);
    if (next == waypoints_.end()) {
        return last.pose;
    }
    return Motion{last.pose, next->pose}.at((time - last.time) / (next->time - last.time));
}

}  // namespace kouten
