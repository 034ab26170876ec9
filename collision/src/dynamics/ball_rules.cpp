#include "collision/src/dynamics/ball_rules.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "collision/src/dynamics/motion_check.h"
#include "collision/src/shapes/plane_solver.h"

namespace kouten::detail {

void checkBallOptions(const BallOptions& options, double seconds) {
    checkTimeStep(options.gravity, seconds);
    if (!(options.restitution >= 0 && options.restitution <= 1)) {
        throw Error("restitution must be from 0 to 1");
    }
}

BallFrame takeFrameOf(TargetView target, std::uint64_t last_frame) {
    return Access::loneModelOf(target) != nullptr
               ? BallFrame()
               : Access::sceneOf(target).moves().takeFrame(last_frame);
}

bool checkBall(TargetView target, const Ball& ball, const FrameMoves* moves) {
    if (!(ball.radius > 0 && ball.radius <= kMaxCoordinate)) {
        throw Error("a ball's radius must be above 0 and finite");
    }
    checkMotion("ball", ball.position, ball.velocity);

    const double core = (1 - kAllowedOverlap) * ball.radius - 4 * skinWidthOf(ball.position, 0);
    if (core <= 0) {
        return moves != nullptr;
    }
    if (moves != nullptr &&
        !findNearestContact({target, ball.filter, {moves}}, {ball.position, core})) {
        return true;
    }
    if (const auto overlap = findNearestContact({target, ball.filter, {}}, {ball.position, core})) {
        const auto& [obstacle, proximity] = *overlap;
        const std::string reason =
            proximity.distance < 0 ? "its centre is inside"
                                   : fmt::format("its radius is {:g}, but the surface is {:g} away",
                                                 ball.radius, proximity.distance);
        throw Error(fmt::format("the ball is embedded in object {}: {}", obstacle.object, reason));
    }
    return false;
}

void pushBallOut(const ObstacleSet& obstacles, Ball& ball) {
    constexpr int kMaxPushes = 4;

    std::vector<SphereContact> contacts;
    for (int push = 0; push < kMaxPushes; ++push) {
        findSphereContacts(obstacles, {ball.position, (1 - kAllowedOverlap / 2) * ball.radius},
                           contacts);
        std::vector<HalfSpace> planes;
        planes.reserve(contacts.size());
        for (const SphereContact& contact : contacts) {
            planes.push_back({contact.proximity.normal, ball.radius - contact.proximity.distance});
        }
        const Vec3 move = solvePlanes(Vec3(0), planes).value;
        if (planes.empty() || glm::length(move) > ball.radius) {
            return;
        }
        ball.position += move;
    }
}

std::optional<Impact> firstBallImpact(const ObstacleSet& obstacles, const Trajectory& path,
                                      double duration, double distance) {
    // The core passes over the edges within a floor, which the ball itself touches.
    Trajectory core = path;
    core.radius = std::max(std::min(path.radius, distance) - skinWidthOf(path.start, path.radius),
                           path.roundingUntil(duration));

    std::optional<Impact> first;
    Obstacle struck;
    const auto visit = [&](const Obstacle& obstacle) {
        const std::optional<Impact> impact =
            timeOfImpact(obstacle.relative(core), duration, obstacle);
        if (impact && (!first || impact->time < first->time)) {
            first = impact;
            struck = obstacle;
        }
        return first ? first->time : duration;
    };
    obstacles.visitAlong(core, duration, std::ref(visit));
    if (first) {
        first = rewindToTouch(struck.relative(path), *first);
        first->surface_velocity = struck.velocityAt(first->proximity.point);
    }
    return first;
}

}  // namespace kouten::detail
