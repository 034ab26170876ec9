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

TrajectorySegment SegmentPlanner::plan(const Ball& ball, double seconds, const FrameTime& time) {
    const ObstacleSet obstacles(target_, ball.filter, time);
    TrajectorySegment segment{
        {ball.position, ball.velocity, options_.gravity, workingRadiusOf(ball)}, seconds};
    findContacts(obstacles, segment.path);

    double distance = kInfinity;
    if (!contacts_.empty()) {
        rest_speed_ = restSpeed(ball.radius, options_.gravity);
        const double surface_speed =
            glm::length(nearby_.front().obstacle.velocityAt(ball.position));
        speed_tolerance_ =
            angle_tolerance_ * (glm::length(ball.velocity) + surface_speed + rest_speed_);
        if (bounce(segment)) {
            settle(segment.path);
        }
        if (segment.is_wedged) {
            return segment;
        }
        support(segment.path);
        distance = correctPosition(segment.path, ball.velocity == Vec3(0));
    }

    if (!segment.path.isStill() || obstacles.hasMoves()) {
        const double accurate =
            obstacles.accuratePartOf(segment.path, segment.path.accuratePartOf(seconds),
                                     kAllowedOverlap / 4 * segment.path.radius);
        segment.duration = slideTime(segment.path, accurate);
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
            const Vec3& normal = contact.proximity.normal;
            contacts_.push_back(
                {normal, glm::dot(normal, contact.obstacle.velocityAt(path.start))});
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

/// A velocity, changed so that the ball neither leaves nor enters the contacts that hold it up.
Vec3 SegmentPlanner::keptTo(const PlaneSolution& planes, const Vec3& velocity) const {
    Vec3 carried(0);
    for (std::size_t active = 0; active < planes.active_count; ++active) {
        const auto& [normal, speed] =
            contacts_[constraint_contacts_[planes.active_indices[active]]];
        const Vec3& axis = planes.active_axes[active];
        carried += axis * ((speed - glm::dot(normal, carried)) / glm::dot(normal, axis));
    }
    return planes.tangentPartOf(velocity) + carried;
}

/// How the ball falls, on the contacts that it leaves no faster than `max_speed`.
PlaneSolution SegmentPlanner::fallAmongContacts(const Trajectory& path, double max_speed) {
    constraints_.clear();
    constraint_contacts_.clear();
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
        const auto& [normal, speed] = contacts_[index];
        if (glm::dot(normal, path.velocity) - speed <= max_speed) {
            constraints_.push_back(
                {normal, glm::dot(normal, nearby_[index].obstacle.frameAccelerationOf(path))});
            constraint_contacts_.push_back(index);
        }
    }
    return solvePlanes(options_.gravity, constraints_);
}

/// A ball that crosses the bottom of a groove would do so ever faster and without end. So once it
/// is slow across all that would hold it up, it stays there.
void SegmentPlanner::settle(Trajectory& path) {
    const Vec3 settled = keptTo(fallAmongContacts(path, kInfinity), path.velocity);
    if (glm::distance(settled, path.velocity) <= rest_speed_) {
        path.velocity = solvePlanes(settled, contacts_).value;
    }
}

/// Lets the contacts that the ball is not leaving take their share of its weight.
void SegmentPlanner::support(Trajectory& path) {
    const PlaneSolution fall = fallAmongContacts(path, speed_tolerance_);
    for (const std::size_t index : fall.activeSet()) {
        supports_.push_back(&nearby_[constraint_contacts_[index]]);
    }
    const bool is_level =
        glm::length(fall.value) <= angle_tolerance_ * glm::length(options_.gravity);
    const bool is_at_rest =
        is_level && glm::length(fall.tangentPartOf(path.velocity)) <= speed_tolerance_;
    path.acceleration = is_level ? Vec3(0) : fall.value;
    path.velocity = keptTo(fall, is_at_rest ? Vec3(0) : path.velocity);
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
            for (const Vec3& corner : contact->obstacle.relative(path).controlPointsUntil(time)) {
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
    double held = kInfinity;
    for (const SphereContact* contact : supports_) {
        const Trajectory slide = contact->obstacle.relative(path);
        held = std::min(held, timeToPlane(shortest, -glm::length(slide.velocity),
                                          -glm::length(slide.acceleration)));
    }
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
