#include "app/stage/bounce.h"

#include <kouten/collision/ball.h>
#include <kouten/collision/falling_point.h>
#include <kouten/models/shapes.h>

namespace kouten::app {

Stage makeBounceStage() {
    return Stage({makeModel("box", makeBox({1, 1, 1}))});
}

BounceState startBounce(const BounceSettings& settings) {
    return {.position = settings.from, .velocity = settings.velocity};
}

BounceState stepBounce(const Stage& stage, const BounceSettings& settings,
                       const BounceState& state) {
    BounceState next{.step = state.step + 1};
    next.time = static_cast<double>(next.step) * settings.dt;

    if (settings.classic) {
        const FallingPoint point = stepFallingPoint(stage.scene(), {state.position, state.velocity},
                                                    settings.dt, {.gravity = settings.gravity});
        next.position = point.position;
        next.velocity = point.velocity;
    } else {
        const BallStep step =
            stepBall(stage.scene(), {state.position, state.velocity, settings.radius}, settings.dt,
                     {settings.gravity, settings.restitution});
        next.position = step.ball.position;
        next.velocity = step.ball.velocity;
        next.reached_impact_cap = step.reached_impact_cap;
    }
    return next;
}

}  // namespace kouten::app
