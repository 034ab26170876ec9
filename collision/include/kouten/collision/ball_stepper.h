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
