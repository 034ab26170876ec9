#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <kouten/collision/ball.h>
#include <kouten/collision/broad_phase.h>

namespace kouten {

namespace detail {
struct BallStepperData;
}

/// What a step did to many balls.
struct CrowdStep {
    /// On surfaces and on each other. The pushing within a pile is not counted.
    std::size_t impacts = 0;

    /// How many pairs the broad phase found. A fast step asks it several times; this is the last.
    std::size_t candidate_pairs = 0;

    /// In order, the balls that ran out of impacts, and wait at their last contact.
    std::vector<std::uint32_t> waiting;
};

/// Moves many balls, which meet a target and each other. All are of one material, so their masses
/// go with the cubes of their radii.
///
/// The balls stay yours, to change, add or remove between steps. The stepper warm-starts a pile
/// from forces that it keeps by their indices, so keep their order where you can, and use one
/// stepper for each set.
class BallStepper {
public:
    explicit BallStepper(BroadPhaseMethod method = BroadPhaseMethod::Grid);

    /// A copy goes on as the original would. One that was moved from can only be assigned to or
    /// destroyed.
    BallStepper(const BallStepper& other);
    BallStepper(BallStepper&& other) noexcept;
    BallStepper& operator=(BallStepper other) noexcept;
    ~BallStepper();

    /// Each ball moves as in stepBall, and they bounce off each other at the true time of impact.
    /// Those that lean on each other, and one that runs into them, are instead moved together in
    /// substeps, by a contact solver. Balls that overlap each other are eased apart. Throws what
    /// stepBall throws, with the ball's index, and then leaves the balls as they were.
    ///
    /// A step uses one thread and at most 1,000 substeps. A ball is in a pile if it leans on
    /// another, runs into one that does, or hits others more than 32 times in a substep. In a pile:
    /// - Bounces come at the end of their substep, so they depend on the step.
    /// - A few balls are solved to 1e-9 of a radius. 60 rest about 2e-4 of a radius deep in each
    ///   other, and 2,000 about 5e-3, or a tenth or so as they crash down. A ball of under 1/20 of
    ///   the radius of one that rests squarely on it is pressed into that one.
    /// - Contacts add no energy, and lose some even at a restitution of 1. Correcting a penetration
    ///   lifts a ball by what it had sunk.
    /// - Many balls go on shifting for ten seconds or so. An island that hardly moves is stopped,
    ///   which acts as a static friction of 1e-4, or of 0.03 where the solve is not exact.
    CrowdStep step(TargetView target, std::span<Ball> balls, double seconds,
                   const BallOptions& options = {});

    /// Its keys are the balls' indices, and its boxes hold all that each could reach.
    const BroadPhase& broadPhase() const;

    /// The run is the same with each.
    void setBroadPhaseMethod(BroadPhaseMethod method);

private:
    std::unique_ptr<detail::BallStepperData> data_;
};

}  // namespace kouten
