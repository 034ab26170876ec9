#pragma once

// Many balls take a step as a run of substeps, and a substep in two phases.
//
// First the free balls go from impact to impact, exactly (event_loop.h). One that comes to lean on
// another, or meets one that does, stands still from then on, and is owed the rest of the substep.
// Then all that are owed time are moved together (pile.h). Each phase takes the balls that it does
// not move as obstacles, so neither brings two into each other.

#include <cstdint>
#include <span>

#include "collision/src/dynamics/ball_rules.h"

namespace kouten::detail {

/// In radii. In a pile, what is this near may touch within a substep, whatever its velocity.
inline constexpr double kPileMargin = 0.05;

/// In radii. A large pile is not solved exactly, and a gap or a move this small may be its error.
inline constexpr double kPileSlack = 1e-3;

enum class BallMode : std::uint8_t {
    Free,

    /// For the rest of the substep.
    Piled,

    /// For the rest of the step, as it has run out of impacts.
    Waiting,
};

struct CrowdBall : Ball {
    /// That of the largest ball is 1.
    double inverse_mass = 1;

    /// How much of the substep it has yet to move.
    double time_owed = 0;

    int events = 0;
    BallMode mode = BallMode::Free;

    /// Whether objects move for it in this step.
    bool meets_moves = false;
};

/// The unit vector toward one centre from another. Of two in one place, the first counts as above.
inline Vec3 normalBetween(const Vec3& center, const Vec3& other) {
    return center != other ? unitVector(center - other) : Vec3(0, 1, 0);
}

class NeighbourList;

/// What both phases of a substep work on.
struct Substep {
    TargetView target;
    BallOptions options;
    double seconds;
    std::span<CrowdBall> balls;
    NeighbourList& neighbours;
    FrameTime start;

    FrameTime timeFor(const CrowdBall& ball, double elapsed) const {
        return ball.meets_moves ? start.after(elapsed) : FrameTime();
    }

    /// How far a ball falls in it from rest.
    double fall() const { return glm::length(options.gravity) * seconds * seconds / 2; }

    double restSpeedBetween(const Ball& a, const Ball& b) const {
        return restSpeed(std::min(a.radius, b.radius), options.gravity);
    }
};

}  // namespace kouten::detail
