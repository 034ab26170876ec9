#pragma once

#include <deque>
#include <memory>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/stage/bounce.h"
#include "app/stage/stage.h"

namespace kouten::app {

/// Plays the bounce and draws it. It takes the very steps that `bounce --steps` prints, and shows
/// the ball between them, so the motion is smooth and the same at any frame rate.
class BouncePlayer {
public:
    /// Throws what stepBounce throws, as do `setStage`, `step` and `advance`.
    BouncePlayer(Stage stage, const BounceSettings& settings);

    const BounceSettings& settings() const { return settings_; }

    /// As of the latest whole step.
    const BounceState& state() const { return state_; }

    /// The ball carries on among these models instead.
    void setStage(const Stage& stage);

    /// Whether nothing more will happen: the ball lies still, or is far below the models.
    bool isOver() const;

    /// Whether it is the second of those.
    bool isLost() const;

    void step();

    /// Lets time pass. If the steps are too short to keep up with, the bounce slows down.
    void advance(double seconds);

    /// Where the ball is now.
    Vec3 position() const;

    /// The corners of a box round the ball at its start.
    std::vector<Vec3> outline() const;

    void draw(Frame& frame) const;

private:
    double time() const { return state_.time + since_step_; }

    void drawTrail(Frame& frame) const;
    void drawFootprint(const Vec3& center, Frame& frame) const;

    Stage stage_;
    BounceSettings settings_;
    BounceState state_;
    BounceState next_state_;
    double since_step_ = 0;

    /// Some of the latest states, oldest first.
    std::deque<BounceState> trail_;

    std::shared_ptr<const Mesh> sphere_;
};

}  // namespace kouten::app
