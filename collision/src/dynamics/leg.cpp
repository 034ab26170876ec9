#include "collision/src/dynamics/leg.h"

#include <algorithm>
#include <cmath>

namespace kouten::detail {
namespace {

/// Seating moves a ball by at most this many times its error, which leaves room for a corner.
constexpr double kMostSeatingLeverage = 8;

/// A slide ends when its support has fallen away by this many skins.
constexpr double kLiftSkins = 4;

/// In radii. Round an edge or a curved surface, a ball slides this far along the tangent, and then
/// falls back if it is slow enough. That takes off about this share of its energy of motion for
/// each radian, and lifts it by half the square of this.
constexpr double kShortestSlide = 1e-3;

}  // namespace

Leg LegPlanner::plan(const Ball& ball, double seconds) {
    const Surroundings surroundings(target_, ball.filter);
    Leg leg{{ball.position, ball.velocity, options_.gravity, workingRadiusOf(ball)}, seconds};
    findContacts(surroundings, leg.path);

    double distance = kInfinity;
    if (!contacts_.empty()) {
        rest_speed_ = restSpeed(ball.radius, options_.gravity);
        speed_doubt_ = angle_doubt_ * (glm::length(ball.velocity) + rest_speed_);
        if (bounce(leg)) {
            settle(leg.path);
        }
        if (leg.is_wedged) {
            return leg;
        }
        support(leg.path);
        distance = seat(leg.path, ball.velocity == Vec3(0));
    }

    if (!leg.path.isStill()) {
        leg.duration = slideTime(leg.path, leg.path.sharpPartOf(seconds));
        if (const auto impact = firstBallImpact(surroundings, leg.path, leg.duration, distance)) {
            leg.duration = impact->time;
        }
    }
    return leg;
}

void LegPlanner::findContacts(const Surroundings& surroundings, const FlightPath& path) {
    // A ball that is hardly larger than its skin still needs its directions.
    constexpr double kMostAngleDoubt = 1e-4;

    skin_ = skinOf(path.start, path.radius);
    angle_doubt_ = std::min(skin_ / path.radius, kMostAngleDoubt);

    const double most_move = kMostSeatingLeverage * (kAllowedOverlap * path.radius + skin_);
    findTouches(surroundings, {path.start, path.radius + most_move}, nearby_);

    contacts_.clear();
    supports_.clear();
    for (const Touch& touch : nearby_) {
        if (touch.clearance.distance <= path.radius + skin_) {
            contacts_.push_back({touch.clearance.normal});
        }
    }
}

/// Takes all contacts at once, so that a ball dropped into a groove comes straight back. Returns
/// whether the last impact was too slow to bounce.
bool LegPlanner::bounce(Leg& leg) const {
    // A wedge of half a turn over this many needs as many bounces to turn a ball back.
    constexpr int kMostBounces = 1000;

    Vec3& velocity = leg.path.velocity;
    for (; leg.impacts < kMostBounces; ++leg.impacts) {
        const Vec3 change = nearestAllowed(velocity, contacts_).value - velocity;
        const double size = glm::length(change);
        if (size <= speed_doubt_ || options_.restitution * size <= rest_speed_) {
            velocity += change;
            leg.impacts += size > speed_doubt_ ? 1 : 0;
            return size > speed_doubt_;
        }
        velocity += (1 + options_.restitution) * change;
    }
    velocity = nearestAllowed(velocity, contacts_).value;
    leg.is_wedged = true;
    return false;
}

/// A ball that crosses the bottom of a groove would do so ever faster and without end. So once it
/// is slow across all that would hold it up, it stays there.
void LegPlanner::settle(FlightPath& path) const {
    const Vec3 settled = nearestAllowed(options_.gravity, contacts_).freePartOf(path.velocity);
    if (glm::distance(settled, path.velocity) <= rest_speed_) {
        path.velocity = nearestAllowed(settled, contacts_).value;
    }
}

/// Lets the contacts that the ball is not leaving take their share of its weight.
void LegPlanner::support(FlightPath& path) {
    limits_.clear();
    limit_touches_.clear();
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
        if (glm::dot(contacts_[index].normal, path.velocity) <= speed_doubt_) {
            limits_.push_back(contacts_[index]);
            limit_touches_.push_back(&nearby_[index]);
        }
    }

    const LimitedVector fall = nearestAllowed(options_.gravity, limits_);
    for (const std::size_t index : fall.holders()) {
        supports_.push_back(limit_touches_[index]);
    }
    const bool is_level = glm::length(fall.value) <= angle_doubt_ * glm::length(options_.gravity);
    path.acceleration = is_level ? Vec3(0) : fall.value;
    path.velocity = fall.freePartOf(path.velocity);
    if (is_level && glm::length(path.velocity) <= speed_doubt_) {
        path.velocity = Vec3(0);
    }
}

/// Puts the ball at exactly its radius from its supports, and out of what it overlaps, so that
/// errors never add up. Returns how near its centre then is to anything.
double LegPlanner::seat(FlightPath& path, bool was_still) {
    const auto gap_of = [&](const Touch& touch) { return touch.clearance.distance - path.radius; };

    limits_.clear();
    double error = std::max(-gap_of(nearby_.front()), 0.0);
    for (const Touch* touch : supports_) {
        limits_.push_back({-touch->clearance.normal, gap_of(*touch)});
        error = std::max(error, gap_of(*touch));
    }
    for (const Touch& touch : nearby_) {
        limits_.push_back({touch.clearance.normal, -gap_of(touch)});
    }

    // Mending mere rounding would make a ball at rest jitter.
    const bool is_due = error > skin_ || (!supports_.empty() && !was_still);
    Vec3 move = is_due ? nearestAllowed(Vec3(0), limits_).value : Vec3(0);
    if (glm::length(move) > kMostSeatingLeverage * error) {
        move = Vec3(0);
    }
    path.start += move;

    double distance = kInfinity;
    for (const Touch& touch : nearby_) {
        distance =
            std::min(distance, touch.clearance.distance + glm::dot(touch.clearance.normal, move));
    }
    return distance;
}

/// How long the supports stay under the ball. The distance to each is convex, so along a parabola
/// it is at most that at the corners of a triangle round the path.
double LegPlanner::slideTime(const FlightPath& path, double seconds) const {
    const auto lift_until = [&](double time) {
        double lift = 0;
        for (const Touch* touch : supports_) {
            for (const Vec3& corner : path.cornersUntil(time)) {
                lift = std::max(lift, touch->obstacle.clearanceOf(corner).distance - path.radius);
            }
        }
        return lift;
    };

    const double most_lift = kLiftSkins * skin_;
    if (lift_until(seconds) <= most_lift) {
        return seconds;
    }

    const double shortest =
        std::max(kShortestSlide * path.radius, std::sqrt(2 * most_lift * path.radius));
    double held =
        timeToPlane(shortest, -glm::length(path.velocity), -glm::length(path.acceleration));
    if (held >= seconds || lift_until(held) > most_lift) {
        return std::min(held, seconds);
    }

    // The slide ends once the ball is clearly off its support.
    for (double lost = seconds;;) {
        const double middle = (held + lost) / 2;
        const double lift = lift_until(middle);
        if (middle == held || middle == lost || (lift > most_lift / 2 && lift <= most_lift)) {
            return middle;
        }
        (lift > most_lift ? lost : held) = middle;
    }
}

}  // namespace kouten::detail
