#pragma once

#include <kouten/collision/target.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// A sphere without spin or friction. The defaults are those of the classic falling point.
struct Ball {
    Vec3 position{0, 3, 0};
    Vec3 velocity{0};
    double radius = 0.1;
};

struct BallOptions {
    Vec3 gravity{0, -1, 0};
};

/// What a step did.
struct BallStep {
    Ball ball;
    int impacts = 0;

    /// Whether the step ran out of impacts, so that the ball waits at its last contact.
    bool reached_impact_cap = false;
};

/// Lets a ball fly for a time. It follows a true parabola and bounces elastically at the true time
/// of each impact, so it never sinks, keeps its energy, and takes the same path at any step.
/// Throws Error for a radius or a time that is not above 0, a vector that is not finite, and a ball
/// that starts embedded in a surface.
BallStep stepBall(Target target, const Ball& ball, double seconds, const BallOptions& options = {});

}  // namespace kouten
