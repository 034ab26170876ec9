#include "collision/src/dynamics/segment_planner.h"

#include <algorithm>
#include <cmath>

namespace kouten::detail {
namespace {

/// Position correction moves a ball by at most this many times its error, enough for a corner.
constexpr double kMaxCorrectionRatio = 8;

/// A slide ends when its support has fallen away by this many skins.
constexpr double kLiftSkins = 4;

/// In radii. Round an edge or a curved surface, a ball slides this far along the tangent, and then
/// falls back if it is slow enough. That takes off about this share of its kinetic energy for each
/// radian, and lifts it by half the square of this.
constexpr double kShortestSlide = 1e-3;

}  // namespace

TrajectorySegment SegmentPlanner::plan(const Ball& ball, double seconds) {
    const ObstacleSet obstacles(target_, ball.filter);
    TrajectorySegment segment{
        {ball.position, ball.velocity, options_.gravity, workingRadiusOf(ball)}, seconds};
    findContacts(obstacles, segment.path);

    double distance = kInfinity;
    if (!contacts_.empty()) {
        rest_speed_ = restSpeed(ball.radius, options_.gravity);
        speed_tolerance_ = angle_tolerance_ * (glm::length(ball.velocity) + rest_speed_);
        if (bounce(segment)) {
            settle(segment.path);
        }
        if (segment.is_wedged) {
            return segment;
        }
        support(segment.path);
        distance = correctPosition(segment.path, ball.velocity == Vec3(0));
    }

    if (!segment.path.isStill()) {
        segment.duration = slideTime(segment.path, segment.path.accuratePartOf(seconds));
        if (const auto impact =
                firstBallImpact(obstacles, segment.path, segment.duration, distance)) {
            segment.duration = impact->time;
        }
    }
    return segment;
}

void SegmentPlanner::findContacts(const ObstacleSet& obstacles, const Trajectory& path) {
    // A ball that is hardly larger than its skin still needs its directions.
    constexpr double kMaxAngleTolerance = 1e-4;

    skin_ = skinWidthOf(path.start, path.radius);
    angle_tolerance_ = std::min(skin_ / path.radius, kMaxAngleTolerance);

    const double max_correction = kMaxCorrectionRatio * (kAllowedOverlap * path.radius + skin_);
    findSphereContacts(obstacles, {path.start, path.radius + max_correction}, nearby_);

    contacts_.clear();
    supports_.clear();
    for (const SphereContact& contact : nearby_) {
        if (contact.proximity.distance <= path.radius + skin_) {
            contacts_.push_back({contact.proximity.normal});
        }
    }
}

/// Takes all contacts at once, so that a ball dropped into a groove comes straight back. Returns
/// whether the last impact was too slow to bounce.
bool SegmentPlanner::bounce(TrajectorySegment& segment) const {
    // A wedge of pi / n radians needs n bounces to turn a ball back.
    constexpr int kMaxBounces = 1000;

    Vec3& velocity = segment.path.velocity;
    for (; segment.impacts < kMaxBounces; ++segment.impacts) {
        const Vec3 change = solvePlanes(velocity, contacts_).value - velocity;
        const double size = glm::length(change);
        if (size <= speed_tolerance_ || options_.restitution * size <= rest_speed_) {
            velocity += change;
            segment.impacts += size > speed_tolerance_ ? 1 : 0;
            return size > speed_tolerance_;
        }
        velocity += (1 + options_.restitution) * change;
    }
    velocity = solvePlanes(velocity, contacts_).value;
    segment.is_wedged = true;
    return false;
}

/// A ball that crosses the bottom of a groove would do so ever faster and without end. So once it
/// is slow across all that would hold it up, it stays there.
void SegmentPlanner::settle(Trajectory& path) const {
    const Vec3 settled = solvePlanes(options_.gravity, contacts_).tangentPartOf(path.velocity);
    if (glm::distance(settled, path.velocity) <= rest_speed_) {
        path.velocity = solvePlanes(settled, contacts_).value;
    }
}

/// Lets the contacts that the ball is not leaving take their share of its weight.
void SegmentPlanner::support(Trajectory& path) {
    constraints_.clear();
    constraint_contacts_.clear();
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
        if (glm::dot(contacts_[index].normal, path.velocity) <= speed_tolerance_) {
            constraints_.push_back(contacts_[index]);
            constraint_contacts_.push_back(&nearby_[index]);
        }
    }

    const PlaneSolution fall = solvePlanes(options_.gravity, constraints_);
    for (const std::size_t index : fall.activeSet()) {
        supports_.push_back(constraint_contacts_[index]);
    }
    const bool is_level =
        glm::length(fall.value) <= angle_tolerance_ * glm::length(options_.gravity);
    path.acceleration = is_level ? Vec3(0) : fall.value;
    path.velocity = fall.tangentPartOf(path.velocity);
    if (is_level && glm::length(path.velocity) <= speed_tolerance_) {
        path.velocity = Vec3(0);
    }
}

/// Puts the ball at exactly its radius from its supports, and out of what it overlaps, so that
/// errors never add up. Returns how near its centre then is to anything.
double SegmentPlanner::correctPosition(Trajectory& path, bool was_still) {
    const auto gap_of = [&](const SphereContact& contact) {
        return contact.proximity.distance - path.radius;
    };

    constraints_.clear();
    double error = std::max(-gap_of(nearby_.front()), 0.0);
    for (const SphereContact* contact : supports_) {
        constraints_.push_back({-contact->proximity.normal, gap_of(*contact)});
        error = std::max(error, gap_of(*contact));
    }
    for (const SphereContact& contact : nearby_) {
        constraints_.push_back({contact.proximity.normal, -gap_of(contact)});
    }

    // Correcting mere rounding would make a ball at rest jitter.
    const bool is_due = error > skin_ || (!supports_.empty() && !was_still);
    Vec3 move = is_due ? solvePlanes(Vec3(0), constraints_).value : Vec3(0);
    if (glm::length(move) > kMaxCorrectionRatio * error) {
        move = Vec3(0);
    }
    path.start += move;

    double distance = kInfinity;
    for (const SphereContact& contact : nearby_) {
        distance = std::min(distance,
                            contact.proximity.distance + glm::dot(contact.proximity.normal, move));
    }
    return distance;
}

/// How long the supports stay under the ball. The distance to each is convex, so along a parabola
/// it is at most that at the corners of a triangle round the path.
double SegmentPlanner::slideTime(const Trajectory& path, double seconds) const {
    const auto lift_until = [&](double time) {
        double lift = 0;
        for (const SphereContact* contact : supports_) {
            for (const Vec3& corner : path.controlPointsUntil(time)) {
                lift = std::max(lift, contact->obstacle.proximityTo(corner).distance - path.radius);
            }
        }
        return lift;
    };

    const double max_lift = kLiftSkins * skin_;
    if (lift_until(seconds) <= max_lift) {
        return seconds;
    }

    const double shortest =
        std::max(kShortestSlide * path.radius, std::sqrt(2 * max_lift * path.radius));
    double held =
        timeToPlane(shortest, -glm::length(path.velocity), -glm::length(path.acceleration));
    if (held >= seconds || lift_until(held) > max_lift) {
        return std::min(held, seconds);
    }

    // The slide ends once the ball is clearly off its support.
    for (double lost = seconds;;) {
        const double middle = (held + lost) / 2;
        const double lift = lift_until(middle);
        if (middle == held || middle == lost || (lift > max_lift / 2 && lift <= max_lift)) {
            return middle;
        }
        (lift > max_lift ? lost : held) = middle;
    }
}

}  // namespace kouten::detail
