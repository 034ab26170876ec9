#pragma once

#include <cstdint>

#include <kouten/core/geometry.h>

#include "app/stage/stage.h"

namespace kouten::app {

/// The defaults are those of the collision sample in the VCSSL Graphics3D guide.
struct BounceSettings {
    /// Whether to follow the guide's rule step for step, instead of sweeping a ball.
    bool classic = false;

    Vec3 from{0, 3, 0};
    Vec3 velocity{0};

    /// The classic point is drawn this large, but moves as a point.
    double radius = 0.1;

    Vec3 gravity{0, -1, 0};

    /// The classic point ignores it.
    double restitution = 1;

    /// The length of a step, in seconds.
    double dt = 0.05;
};

struct BounceState {
    /// How many steps have been taken.
    std::uint64_t step = 0;

    double time = 0;
    Vec3 position{0};
    Vec3 velocity{0};

    /// Whether the latest step ran out of impacts, so that the ball waits at its last contact.
    bool reached_impact_cap = false;
};

/// What the ball bounces on unless models are named: a box of edge 1 round the origin.
Stage makeBounceStage();

BounceState startBounce(const BounceSettings& settings);

/// The state one step later. Throws what stepBall and stepFallingPoint throw.
BounceState stepBounce(const Stage& stage, const BounceSettings& settings,
                       const BounceState& state);

}  // namespace kouten::app
