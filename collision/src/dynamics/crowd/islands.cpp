#include "collision/src/dynamics/crowd/islands.h"

#include <cmath>

namespace kouten::detail {
namespace {

/// An island stands still below these shares of the speed that free fall gives in a substep. They
/// act as a trace of static friction. The second is above the error of a solve that ran out of
/// iterations, which would otherwise stir a large pile for ever.
constexpr double kStillShareIfSolved = 1e-4;
constexpr double kStillShareIfRough = 0.03;

/// In radii. A longer move is correcting a penetration that would show, and must not be stopped.
constexpr double kLongestStillMove = 1e-2;

struct IslandState {
    double kinetic_energy = 0;

    /// What it had before, and what it has gained by falling.
    double allowed_energy = 0;

    bool is_still = true;

    /// `fall` is what the ball has gained by falling, for each unit of its mass.
    void add(const CrowdBall& ball, const Vec3& new_velocity, double fall, bool is_driven) {
        if (is_driven) {
            allowed_energy = kInfinity;
            is_still = false;
        }
        kinetic_energy += lengthSquared(new_velocity) / 2 / ball.inverse_mass;
        allowed_energy += (lengthSquared(ball.velocity) / 2 + fall) / ball.inverse_mass;
    }

    double speedFactor() const {
        if (is_still || allowed_energy <= 0) {
            return 0;
        }
        return kinetic_energy > allowed_energy ? std::sqrt(allowed_energy / kinetic_energy) : 1;
    }
};

}  // namespace

void Islands::limitRebounds(const Substep& substep, std::span<const std::uint32_t> members,
                            std::span<SolverBody> velocities) {
    std::vector<IslandState> islands(sets_.memberCount(), {.is_still = false});
    for (const std::uint32_t index : members) {
        islands[sets_.leaderOf(index)].add(substep.balls[index], velocities[index].value, 0,
                                           is_driven_[index]);
    }
    for (const std::uint32_t index : members) {
        velocities[index].value *= islands[sets_.leaderOf(index)].speedFactor();
    }
}

bool Islands::commit(const Substep& substep, std::span<const std::uint32_t> members,
                     std::span<const SolverBody> moves, std::span<const SolverBody> velocities,
                     bool is_solved) {
    const Vec3& gravity = substep.options.gravity;
    const double still_speed = (is_solved ? kStillShareIfSolved : kStillShareIfRough) *
                               glm::length(gravity) * substep.seconds;

    std::vector<IslandState> islands(sets_.memberCount());
    for (const std::uint32_t index : members) {
        const CrowdBall& ball = substep.balls[index];
        const Vec3& move = moves[index].value;
        const Vec3& velocity = velocities[index].value;
        IslandState& island = islands[sets_.leaderOf(index)];
        island.add(ball, velocity, glm::dot(gravity, move), is_driven_[index]);
        island.is_still = island.is_still && glm::length(velocity) <= still_speed &&
                          glm::length(move) <= kLongestStillMove * ball.radius;
    }

    bool are_all_still = true;
    for (const std::uint32_t index : members) {
        const IslandState& island = islands[sets_.leaderOf(index)];
        if (is_solved || !island.is_still) {
            substep.balls[index].position += moves[index].value;
        }
        substep.balls[index].velocity = velocities[index].value * island.speedFactor() + 0.0;
        are_all_still = are_all_still && island.is_still;
    }
    return are_all_still;
}

}  // namespace kouten::detail
