#include <kouten/collision/ball.h>

#include <cmath>

#include "collision/src/dynamics/segment_planner.h"
#include "core/src/threads/float_mode.h"

namespace kouten {

double restSpeed(double radius, const Vec3& gravity) {
    // In radii. No picture shows so low a hop, and a ball reaches it in a few dozen bounces.
    constexpr double kLowestHop = 1e-4;
    return std::sqrt(2 * glm::length(gravity) * kLowestHop * radius);
}

BallStep stepBall(TargetView target, const Ball& ball, double seconds, const BallOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkBallOptions(options, seconds);
    const auto [frame, moves] = detail::takeFrameOf(target, ball.frame);
    const bool meets_moves = detail::checkBall(target, ball, moves);
    const detail::FrameTime start{meets_moves ? moves : nullptr, 0, 1 / seconds};

    BallStep step{ball};
    step.ball.frame = frame;
    detail::SegmentPlanner planner(target, options);
    int events = 0;
    for (double time_left = seconds; time_left > 0; ++events) {
        const detail::TrajectorySegment segment =
            planner.plan(step.ball, time_left, start.after(seconds - time_left));
        step.impacts += segment.impacts;
        if (segment.is_wedged) {
            step.ball.velocity = segment.path.velocity;
        }
        if (segment.is_wedged || events == detail::kMaxBallEvents) {
            step.reached_impact_cap = true;
            break;
        }
        step.ball.position = segment.path.positionAt(segment.duration);
        step.ball.velocity = segment.path.velocityAt(segment.duration);
        time_left -= segment.duration;
    }
    if (meets_moves && step.reached_impact_cap) {
        detail::pushBallOut({target, ball.filter, {}}, step.ball);
    }
    return step;
}

}  // namespace kouten
