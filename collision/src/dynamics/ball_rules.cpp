#include "collision/src/dynamics/ball_rules.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "collision/src/dynamics/motion_check.h"

namespace kouten::detail {

void checkBallOptions(const BallOptions& options, double seconds) {
    checkTimeStep(options.gravity, seconds);
    if (!(options.restitution >= 0 && options.restitution <= 1)) {
        throw Error("restitution must be from 0 to 1");
    }
}

void checkBall(TargetView target, const Ball& ball) {
    if (!(ball.radius > 0 && ball.radius <= kMaxCoordinate)) {
        throw Error("a ball's radius must be above 0 and finite");
    }
    checkMotion("ball", ball.position, ball.velocity);

    const double core = (1 - kAllowedOverlap) * ball.radius - 4 * skinWidthOf(ball.position, 0);
    if (core <= 0) {
        return;
    }
    if (const auto overlap = findNearestContact({target, ball.filter}, {ball.position, core})) {
        const auto& [obstacle, proximity] = *overlap;
        const std::string reason =
            proximity.distance < 0 ? "its centre is inside"
                                   : fmt::format("its radius is {:g}, but the surface is {:g} away",
                                                 ball.radius, proximity.distance);
        throw Error(fmt::format("the ball is embedded in object {}: {}", obstacle.object, reason));
    }
}

std::optional<Impact> firstBallImpact(const ObstacleSet& obstacles, const Trajectory& path,
                                      double duration, double distance) {
    // The core passes over the edges within a floor, which the ball itself touches.
    Trajectory core = path;
    core.radius = std::max(std::min(path.radius, distance) - skinWidthOf(path.start, path.radius),
                           path.roundingUntil(duration));

    std::optional<Impact> first;
    const auto visit = [&](const Obstacle& obstacle) {
        const std::optional<Impact> impact = timeOfImpact(core, duration, obstacle);
        if (impact && (!first || impact->time < first->time)) {
            first = impact;
        }
        return first ? first->time : duration;
    };
    obstacles.visitAlong(core, duration, std::ref(visit));
    return first ? std::optional(rewindToTouch(path, *first)) : std::nullopt;
}

}  // namespace kouten::detail
