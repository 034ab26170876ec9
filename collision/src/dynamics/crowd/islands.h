#pragma once

#include <span>
#include <vector>

#include "collision/src/base/disjoint_sets.h"
#include "collision/src/dynamics/crowd/contact_solver.h"
#include "collision/src/dynamics/crowd/crowd.h"

namespace kouten::detail {

/// The sets of balls that are connected by active contacts in a substep.
class Islands {
public:
    explicit Islands(std::size_t ball_count) : sets_(ball_count), is_driven_(ball_count) {}

    void join(std::uint32_t a, std::uint32_t b) { sets_.join(a, b); }

    /// A moving surface works on a ball, so its island may gain energy, and never stands still.
    void drive(std::uint32_t ball) { is_driven_[ball] = true; }

    /// Slows the new velocities of each island that has more kinetic energy than its balls had.
    void limitRebounds(const Substep& substep, std::span<const std::uint32_t> members,
                       std::span<SolverBody> velocities);

    /// Gives the members their moves and new velocities, which are listed for all balls. An island
    /// that would gain energy is slowed, and one that hardly moves is stopped. `is_solved` says
    /// whether the values are exact. Returns whether all islands stand still.
    bool commit(const Substep& substep, std::span<const std::uint32_t> members,
                std::span<const SolverBody> moves, std::span<const SolverBody> velocities,
                bool is_solved);

private:
    DisjointSets sets_;
    std::vector<bool> is_driven_;
};

}  // namespace kouten::detail
