#include <kouten/collision/ball.h>

#include <fmt/core.h>

#include <kouten/collision/point_queries.h>

#include "collision/src/motion/flight_path.h"
#include "collision/src/motion/motion_check.h"
#include "core/src/vectors.h"

namespace kouten {
namespace {

/// Bounds the work of a step in which the ball is wedged, or pressed against a surface.
constexpr int kMostImpacts = 1000;

/// A ball placed in contact by typed coordinates may overlap by this share of its radius.
constexpr double kAllowedOverlap = 1e-6;

void checkNotEmbedded(Target target, const Ball& ball) {
    const std::optional<ClosestPoint> closest = getClosestPoint(target, ball.position);
    const double allowed =
        kAllowedOverlap * ball.radius + 256 * kRoundoff * largestMagnitude(ball.position);
    if (closest && closest->distance < ball.radius - allowed) {
        throw Error(fmt::format(
            "the ball is embedded in object {}: its radius is {:g}, but the surface is {:g} away",
            closest->object, ball.radius, closest->distance));
    }
}

}  // namespace

BallStep stepBall(Target target, const Ball& ball, double seconds, const BallOptions& options) {
    detail::checkMotion(ball.position, ball.velocity, options.gravity, seconds);
    if (!(ball.radius > 0 && ball.radius <= kMaxCoordinate)) {
        throw Error("a ball's radius must be above 0 and finite");
    }
    checkNotEmbedded(target, ball);

    BallStep step{ball};
    for (double time_left = seconds; time_left > 0 && !step.reached_impact_cap;) {
        const detail::FlightPath path{step.ball.position, step.ball.velocity, options.gravity,
                                      ball.radius};
        const std::optional<detail::Impact> impact =
            firstImpact(target, path, time_left, kAllGroups);
        const double flown = impact ? impact->time : time_left;
        step.ball.position = path.positionAt(flown);
        step.ball.velocity = path.velocityAt(flown);
        time_left -= flown;

        if (impact) {
            const double approach = glm::dot(step.ball.velocity, impact->normal);
            step.ball.velocity -= 2 * std::min(approach, 0.0) * impact->normal;

            // An impact that changes nothing would only be repeated up to the cap.
            const bool is_stuck = flown == 0 && step.ball.velocity == path.velocity;
            step.reached_impact_cap = ++step.impacts == kMostImpacts || is_stuck;
        }
    }
    return step;
}

}  // namespace kouten
