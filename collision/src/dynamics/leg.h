#pragma once

#include <vector>

#include "collision/src/dynamics/ball_rules.h"
#include "collision/src/dynamics/limits.h"

namespace kouten::detail {

/// A stretch of a ball's motion that is one parabola: a flight, a slide or a rest.
struct Leg {
    FlightPath path;

    /// Up to the next impact, the end of the surface that it slides on, or the time allowed.
    /// A leg of more than some 1e14 radii ends early.
    double duration = 0;

    /// How often the ball bounced or landed before it could set off.
    int impacts = 0;

    /// Whether it bounces between surfaces without end, and so cannot set off in this step. The
    /// path then has the velocity that is left along them.
    bool is_wedged = false;
};

/// Works out what a target does to one ball at a time. It keeps nothing but scratch space.
class LegPlanner {
public:
    LegPlanner(TargetView target, const BallOptions& options)
        : target_(target), options_(options) {}

    /// Bounces a ball off what it touches, and follows it for at most a time.
    Leg plan(const Ball& ball, double seconds);

private:
    void findContacts(const Surroundings& surroundings, const FlightPath& path);
    bool bounce(Leg& leg) const;
    void settle(FlightPath& path) const;
    void support(FlightPath& path);
    double seat(FlightPath& path, bool was_still);
    double slideTime(const FlightPath& path, double seconds) const;

    TargetView target_;
    BallOptions options_;

    // All of these are for the ball at hand.

    double skin_ = 0;
    double rest_speed_ = 0;

    /// How far the skin lets a normal be off, in radians, and the speed along it that this hides.
    double angle_doubt_ = 0;
    double speed_doubt_ = 0;

    /// The surfaces close by, and the limits of the first of them, which the ball touches.
    std::vector<Touch> nearby_;
    std::vector<Limit> contacts_;

    /// Those of `nearby_` that carry its weight.
    std::vector<const Touch*> supports_;

    std::vector<Limit> limits_;
    std::vector<const Touch*> limit_touches_;
};

}  // namespace kouten::detail
