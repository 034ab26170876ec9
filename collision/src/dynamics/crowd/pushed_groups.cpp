#include "collision/src/dynamics/crowd/pushed_groups.h"

#include <cmath>

namespace kouten::detail {
namespace {

/// A group stands still below these shares of the speed that free fall gives in a turn. They act as
/// a trace of static friction. The second is above the error of a solve that ran out of passes,
/// which would otherwise stir a large pile for ever.
constexpr double kStillShareIfSolved = 1e-4;
constexpr double kStillShareIfRough = 0.03;

/// In radii. A longer move is mending an overlap that would show, and must not be stopped.
constexpr double kLongestStillMove = 1e-2;

struct GroupAccount {
    double energy_of_motion = 0;

    /// What it had before, and what it has gained by falling.
    double allowed_energy = 0;

    bool is_still = true;

    /// `fall` is what the ball has gained by falling, for each unit of its mass.
    void add(const CrowdBall& ball, const Vec3& new_velocity, double fall) {
        energy_of_motion += lengthSquared(new_velocity) / 2 / ball.inverse_mass;
        allowed_energy += (lengthSquared(ball.velocity) / 2 + fall) / ball.inverse_mass;
    }

    double speedFactor() const {
        if (is_still || allowed_energy <= 0) {
            return 0;
        }
        return energy_of_motion > allowed_energy ? std::sqrt(allowed_energy / energy_of_motion) : 1;
    }
};

}  // namespace

void PushedGroups::limitRebounds(const Turn& turn, std::span<const std::uint32_t> members,
                                 std::span<Pushed> velocities) {
    std::vector<GroupAccount> accounts(groups_.memberCount(), {.is_still = false});
    for (const std::uint32_t index : members) {
        accounts[groups_.leaderOf(index)].add(turn.balls[index], velocities[index].value, 0);
    }
    for (const std::uint32_t index : members) {
        velocities[index].value *= accounts[groups_.leaderOf(index)].speedFactor();
    }
}

bool PushedGroups::commit(const Turn& turn, std::span<const std::uint32_t> members,
                          std::span<const Pushed> moves, std::span<const Pushed> velocities,
                          bool is_solved) {
    const Vec3& gravity = turn.options.gravity;
    const double still_speed = (is_solved ? kStillShareIfSolved : kStillShareIfRough) *
                               glm::length(gravity) * turn.seconds;

    std::vector<GroupAccount> accounts(groups_.memberCount());
    for (const std::uint32_t index : members) {
        const CrowdBall& ball = turn.balls[index];
        const Vec3& move = moves[index].value;
        const Vec3& velocity = velocities[index].value;
        GroupAccount& account = accounts[groups_.leaderOf(index)];
        account.add(ball, velocity, glm::dot(gravity, move));
        account.is_still = account.is_still && glm::length(velocity) <= still_speed &&
                           glm::length(move) <= kLongestStillMove * ball.radius;
    }

    bool are_all_still = true;
    for (const std::uint32_t index : members) {
        const GroupAccount& account = accounts[groups_.leaderOf(index)];
        if (is_solved || !account.is_still) {
            turn.balls[index].position += moves[index].value;
        }
        turn.balls[index].velocity = velocities[index].value * account.speedFactor() + 0.0;
        are_all_still = are_all_still && account.is_still;
    }
    return are_all_still;
}

}  // namespace kouten::detail
