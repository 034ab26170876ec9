#include <kouten/collision/ball_stepper.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/dynamics/crowd/event_loop.h"
#include "collision/src/dynamics/crowd/neighbour_list.h"
#include "collision/src/dynamics/crowd/pile.h"
#include "collision/src/dynamics/motion_check.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {

struct BallStepperData {
    NeighbourList neighbours;
    PileCache piles;

    /// The length of a substep that keeps the neighbours few; 0 before the first.
    double substep_seconds = 0;

    /// How fast the last substep's impacts set the average ball moving.
    double impact_speed = 0;
};

namespace {

/// Bounds the work of a step, however long or fast it is.
constexpr double kMaxSubsteps = 1000;

/// Adds the ball's index to an Error that `check` throws.
template <typename Balls, typename Check>
void checkEachBall(Balls&& balls, const Check& check) {
    for (std::size_t index = 0; index < balls.size(); ++index) {
        try {
            check(balls[index]);
        } catch (const Error& error) {
            throw Error(fmt::format("ball {}: {}", index, error.what()));
        }
    }
}

std::vector<CrowdBall> crowdOf(std::span<const Ball> balls) {
    // A ball this many times smaller than another is as good as weightless.
    constexpr double kLargestRatio = 1e30;

    const double largest = std::ranges::max(balls, {}, &Ball::radius).radius;
    std::vector<CrowdBall> crowd;
    crowd.reserve(balls.size());
    for (const Ball& ball : balls) {
        const double ratio = std::min(largest / ball.radius, kLargestRatio);
        crowd.push_back({ball, ratio * ratio * ratio});
    }
    return crowd;
}

/// The longest substeps that suit a set of balls.
struct SubstepLimits {
    /// The average ball travels its radius.
    double for_travel;

    /// It falls from rest by a pile's margin, or a surface pushes it by as much.
    double for_piles;
};

/// The longest time in which no moving surface near a ball pushes a pile by more than its
/// margin. A pile that rides along with a surface is not pushed.
double timeAmongMoves(std::span<const Ball> balls, double radius, const FrameTime& time) {
    const FrameMoves& moves = *time.moves;
    std::vector<bool> is_near(moves.objects.size());
    Aabb velocities = emptyBox();
    for (const Ball& ball : balls) {
        const Vec3 travel = ball.velocity / time.rate;
        const double reach = 2 * ball.radius + glm::length(travel);
        velocities = united(velocities, {travel, travel});
        visitLeavesInBox(moves.bvh, {ball.position - reach, ball.position + reach}, kAllGroups,
                         [&](Link leaf) { is_near[leaf.index()] = true; });
    }

    double push = 0;
    for (std::size_t index = 0; index < is_near.size(); ++index) {
        if (is_near[index]) {
            const RigidMotion& motion = moves.objects[index].motion;
            const double against_balls = glm::length(
                reachOf({velocities.min - motion.velocity, velocities.max - motion.velocity}));
            push = std::max(push, std::min(glm::length(motion.velocity), against_balls) +
                                      motion.swingOf(boundingBox(moves.objects[index].start)));
        }
    }
    return push > 0 ? kPileMargin * radius / push / time.rate : kInfinity;
}

SubstepLimits substepLimitsOf(std::span<const Ball> balls, const Vec3& gravity,
                              const FrameTime& time) {
    double radii = 0;
    double speeds = 0;
    for (const Ball& ball : balls) {
        radii += ball.radius;
        speeds += glm::length(ball.velocity);
    }
    const double radius = radii / static_cast<double>(balls.size());
    const bool can_pile = gravity != Vec3(0) && balls.size() > 1;
    const double for_fall =
        can_pile ? std::sqrt(2 * kPileMargin * radius / glm::length(gravity)) : kInfinity;
    const double for_moves =
        time.moves != nullptr && balls.size() > 1 ? timeAmongMoves(balls, radius, time) : kInfinity;
    return {speeds > 0 ? radii / speeds : kInfinity, std::min(for_fall, for_moves)};
}

/// A guess at how far each ball will stray. One that goes farther costs a search of its own.
std::vector<double> travelsIn(const Substep& substep, double impact_speed) {
    const double fall = substep.fall();
    std::vector<double> travels;
    travels.reserve(substep.balls.size());
    for (const Ball& ball : substep.balls) {
        // A little to spare keeps rounding from taking a ball beyond it.
        constexpr double kHeadroom = 1.01;
        travels.push_back(kHeadroom *
                          ((glm::length(ball.velocity) + impact_speed) * substep.seconds + fall));
    }
    return travels;
}

/// The neighbours grow with the cube of a substep's length, and all other work falls as it grows.
double nextSubstepSeconds(const Substep& substep) {
    constexpr double kBestDistantPairsPerBall = 6;
    constexpr double kMaxChange = 2;

    const double ratio = kBestDistantPairsPerBall * static_cast<double>(substep.balls.size()) /
                         static_cast<double>(substep.neighbours.distantCount() + 1);
    return substep.seconds * std::clamp(std::sqrt(ratio), 1 / kMaxChange, kMaxChange);
}

/// Returns the number of impacts.
std::size_t takeSubstep(const Substep& substep, BallStepperData& cache) {
    substep.neighbours.find(substep.balls, travelsIn(substep, cache.impact_speed));
    markPiledBalls(substep, cache.piles.warm_start);
    const ImpactTotals totals = moveFreeBalls(substep);
    movePiledBalls(substep, cache.piles);
    checkEachBall(substep.balls,
                  [](const Ball& ball) { checkMotion("ball", ball.position, ball.velocity); });

    cache.substep_seconds = nextSubstepSeconds(substep);
    cache.impact_speed =
        std::sqrt(totals.squared_speeds / static_cast<double>(substep.balls.size())) / 2;
    return totals.impacts;
}

}  // namespace
}  // namespace detail

BallStepper::BallStepper(BroadPhaseMethod method)
    : data_(std::make_unique<detail::BallStepperData>(
          detail::BallStepperData{detail::NeighbourList(method)})) {}

BallStepper::BallStepper(const BallStepper& other)
    : data_(std::make_unique<detail::BallStepperData>(*other.data_)) {}

BallStepper::BallStepper(BallStepper&& other) noexcept = default;

BallStepper& BallStepper::operator=(BallStepper other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

BallStepper::~BallStepper() = default;

CrowdStep BallStepper::step(TargetView target, std::span<Ball> balls, double seconds,
                            const BallOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkBallOptions(options, seconds);

    // Frames are numbered in order. Without balls, nothing is left to meet this one's moves.
    const std::uint64_t last_frame = balls.empty()
                                         ? detail::takeFrameOf(target, 0).number
                                         : std::ranges::max(balls, {}, &Ball::frame).frame;
    const detail::BallFrame frame = detail::takeFrameOf(target, last_frame);
    if (balls.empty()) {
        data_->piles.warm_start.resize(0);
        data_->neighbours.find({}, {});
        return {};
    }

    std::vector<detail::CrowdBall> crowd = detail::crowdOf(balls);
    detail::checkEachBall(crowd, [&](detail::CrowdBall& ball) {
        ball.meets_moves = detail::checkBall(target, ball, frame.moves);
        ball.frame = frame.number;
    });
    data_->piles.warm_start.resize(balls.size());

    const detail::FrameTime start{frame.moves, 0, 1 / seconds};
    const detail::SubstepLimits limits = detail::substepLimitsOf(balls, options.gravity, start);
    if (data_->substep_seconds == 0) {
        data_->substep_seconds = limits.for_travel;
    }

    CrowdStep step;
    for (double time_left = seconds; time_left > 0;) {
        const double longest = std::max(std::min(data_->substep_seconds, limits.for_piles),
                                        seconds / detail::kMaxSubsteps);
        const double length = time_left / std::max(std::ceil(time_left / longest), 1.0);
        step.impacts += detail::takeSubstep(
            {target, options, length, crowd, data_->neighbours, start.after(seconds - time_left)},
            *data_);
        time_left -= length;
    }

    step.candidate_pairs = data_->neighbours.candidateCount();
    for (std::uint32_t index = 0; index < balls.size(); ++index) {
        balls[index] = static_cast<const Ball&>(crowd[index]);
        if (crowd[index].mode == detail::BallMode::Waiting) {
            step.waiting.push_back(index);
            if (crowd[index].meets_moves) {
                detail::pushBallOut({target, balls[index].filter, {}}, balls[index]);
            }
        }
    }
    return step;
}

const BroadPhase& BallStepper::broadPhase() const {
    return data_->neighbours.broadPhase();
}

void BallStepper::setBroadPhaseMethod(BroadPhaseMethod method) {
    data_->neighbours.broadPhase().setMethod(method);
}

}  // namespace kouten
