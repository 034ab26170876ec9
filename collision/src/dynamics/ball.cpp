#include <kouten/collision/ball.h>

#include <cmath>

#include "collision/src/dynamics/leg.h"

namespace kouten {

double restSpeed(double radius, const Vec3& gravity) {
    // In radii. No picture shows so low a hop, and a ball reaches it in a few dozen bounces.
    constexpr double kLowestHop = 1e-4;
    return std::sqrt(2 * glm::length(gravity) * kLowestHop * radius);
}

BallStep stepBall(TargetView target, const Ball& ball, double seconds, const BallOptions& options) {
    detail::checkBallOptions(options, seconds);
    detail::checkBall(target, ball);

    BallStep step{ball};
    detail::LegPlanner planner(target, options);
    int events = 0;
    for (double time_left = seconds; time_left > 0; ++events) {
        const detail::Leg leg = planner.plan(step.ball, time_left);
        step.impacts += leg.impacts;
        if (leg.is_wedged) {
            step.ball.velocity = leg.path.velocity;
        }
        if (leg.is_wedged || events == detail::kMostBallEvents) {
            step.reached_impact_cap = true;
            break;
        }
        step.ball.position = leg.path.positionAt(leg.duration);
        step.ball.velocity = leg.path.velocityAt(leg.duration);
        time_left -= leg.duration;
    }
    return step;
}

}  // namespace kouten
