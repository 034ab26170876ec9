#pragma once

// What holds for every ball, alone or among others.

#include <optional>

#include <kouten/collision/ball.h>

#include "collision/src/query/sweep/sphere_contacts.h"

namespace kouten::detail {

/// The most impacts, landings and changes of surface of one ball in one step.
inline constexpr int kMaxBallEvents = 10'000;

/// A ball placed in contact by typed coordinates may overlap by this share of its radius.
inline constexpr double kAllowedOverlap = 1e-6;

/// A ball smaller than the rounding of its position could step over a surface, so it acts as one
/// that is a few times as large as that.
inline double workingRadiusOf(const Ball& ball) {
    return std::max(ball.radius, 4 * skinWidthOf(ball.position, 0));
}

/// Throws Error, with the cause.
void checkBallOptions(const BallOptions& options, double seconds);

/// MoveLog::takeFrame, for any target.
BallFrame takeFrameOf(TargetView target, std::uint64_t last_frame);

/// Throws Error unless a ball can take a step. Returns whether it meets the moves in it. If it does
/// not, as where it was put in a place that an object has left, objects stand where those end.
bool checkBall(TargetView target, const Ball& ball, const FrameMoves* moves);

/// Lifts a ball out of the surfaces that have moved into it while it waited, or lay in a pile.
void pushBallOut(const ObstacleSet& obstacles, Ball& ball);

/// The first time, up to `duration`, at which a ball touches an obstacle on its way to sinking
/// more than its skin into it. `distance` is how near to anything its centre is at the start.
std::optional<Impact> firstBallImpact(const ObstacleSet& obstacles, const Trajectory& path,
                                      double duration, double distance);

}  // namespace kouten::detail
