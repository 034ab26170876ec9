#pragma once

// When two moving boxes can be near each other: the separating axis test, swept over time.

#include <algorithm>
#include <cmath>

#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/rigid_motion.h"

namespace kouten::detail {

struct TimeRange {
    double begin;
    double end;

    double middle() const { return (begin + end) / 2; }

    bool isEmpty() const { return !(begin <= end); }
};

struct BoxEncounter {
    /// Outside it, the boxes are out of reach.
    TimeRange times;

    /// A lower bound on their distance within it.
    double gap;
};

/// The motion of one body against another, the frame, taken as linear about the middle of a range
/// of time. What that leaves out is added to the reach.
class SweptBoxTest {
public:
    /// `bound` holds all the body's points that will be asked about. Boxes are as at time 0.
    SweptBoxTest(const RigidMotion& frame, const RigidMotion& body, const Obb& bound,
                 const TimeRange& times)
        : times_(times), frame_(frame.at(times.middle())), body_(body.at(times.middle())) {
        if (!frame.turns() && !body.turns()) {
            return;
        }

        // The terms of the acceleration are those that HeightRates has, in any direction.
        const double half_time = (times.end - times.begin) / 2;
        const Vec3& u = frame.angular_velocity;
        const Vec3& w = body.angular_velocity;
        const double turn = glm::length(u);
        const double spin = glm::distance(u, w);
        const double size = glm::length(bound.half_extents);
        const Vec3 lever = bound.center - body.pivot;
        const double sideways = glm::length(glm::cross(u, body.velocity - frame.velocity));
        const double orbit =
            body.turns()
                ? turn * (glm::length(glm::cross(u, body_.pivot() - frame_.pivot())) +
                          spin * (glm::length(lever) + size))
                : turn * (glm::length(glm::cross(u, body_.moved(bound.center) - frame_.pivot())) +
                          turn * size);
        const double acceleration =
            (2 + turn * half_time) * sideways + orbit +
            spin * (glm::length(glm::cross(w, lever)) + glm::length(w) * size);
        curve_error_ = acceleration * half_time * half_time / 2;
        spin_angle_ = spin * half_time;
    }

    /// How far a point of a box of the body can be from where the linear motion has it.
    double errorOf(const Obb& of_body) const {
        return spin_angle_ > 0 ? curve_error_ + spin_angle_ * glm::length(of_body.half_extents)
                               : curve_error_;
    }

    /// Each takes a box to the middle of the range, as `encounter` needs them.
    Obb posedInFrame(const Obb& box) const { return posed(box, frame_); }

    Obb posedInBody(const Obb& box) const { return posed(box, body_); }

    BoxEncounter encounter(const Obb& of_frame, const Obb& of_body, double reach) const {
        const Vec3 line = of_body.center - of_frame.center;
        const Vec3 velocity = body_.velocityAt(of_body.center) - frame_.velocityAt(of_body.center);
        const double error = errorOf(of_body);
        const double middle = times_.middle();
        TimeRange left{times_.begin - middle, times_.end - middle};

        // Keeps the times at which the centres are at most `width` apart along an axis.
        const auto is_apart = [&](const Vec3& axis, double width) {
            const double offset = glm::dot(axis, line);
            const double speed = glm::dot(axis, velocity);
            if (speed == 0) {
                return std::abs(offset) > width;
            }
            const double ahead = std::copysign(width, speed);
            left = {std::max(left.begin, (-ahead - offset) / speed),
                    std::min(left.end, (ahead - offset) / speed)};
            return left.isEmpty();
        };
        const auto width_along = [&](const Vec3& axis) {
            return extentAlong(axis, of_frame) + extentAlong(axis, of_body);
        };
        const auto is_apart_across = [&](const Vec3& first, const Vec3& second) {
            const Vec3 axis = glm::cross(first, second);
            const double length = glm::length(axis);
            return length > kShortestAxis &&
                   is_apart(axis, width_along(axis) + length * (reach + error));
        };

        constexpr BoxEncounter kNone{{1, 0}, kInfinity};
        for (const auto& [own, other] : {std::pair(&of_frame, &of_body), {&of_body, &of_frame}}) {
            for (int axis = 0; axis < 3; ++axis) {
                const double width = own->half_extents[axis] + extentAlong(own->axes[axis], *other);
                if (is_apart(own->axes[axis], width + reach + error)) {
                    return kNone;
                }
            }
        }

        // Along the line between the centres where they pass nearest, they are never nearer.
        const double speed_squared = lengthSquared(velocity);
        const double passing =
            speed_squared > 0 ? -glm::dot(line, velocity) / speed_squared : left.begin;
        const Vec3 nearest = line + velocity * std::clamp(passing, left.begin, left.end);
        const double distance = glm::length(nearest);
        double gap = -kInfinity;
        if (distance > kShortestAxis) {
            const Vec3 axis = nearest / distance;
            const double width = width_along(axis) + error;
            gap = distance - width;
            if (is_apart(axis, width + reach)) {
                return kNone;
            }
        }
        if (is_apart_across(longestAxisOf(of_frame), longestAxisOf(of_body)) ||
            is_apart_across(velocity, longestAxisOf(of_body))) {
            return kNone;
        }
        return {{std::max(middle + left.begin - kTimeRounding, times_.begin),
                 std::min(middle + left.end + kTimeRounding, times_.end)},
                gap};
    }

private:
    /// The square of a shorter one may have lost digits by underflowing.
    static constexpr double kShortestAxis = 0x1p-400;

    static constexpr double kTimeRounding = 4 * kRoundoff;

    static Obb posed(const Obb& box, const RigidState& state) {
        if (state.angular_velocity == Vec3(0)) {
            return {box.center + state.travel, box.axes, box.half_extents};
        }
        return {state.moved(box.center), state.turned(box.axes), box.half_extents};
    }

    static double extentAlong(const Vec3& axis, const Obb& box) {
        return glm::dot(magnitudesOf(axis * box.axes), box.half_extents);
    }

    static const Vec3& longestAxisOf(const Obb& box) {
        const int wider = box.half_extents.y > box.half_extents.x ? 1 : 0;
        return box.axes[box.half_extents.z > box.half_extents[wider] ? 2 : wider];
    }

    TimeRange times_;
    RigidState frame_;
    RigidState body_;
    double curve_error_ = 0;
    double spin_angle_ = 0;
};

}  // namespace kouten::detail
