#pragma once

#include <span>

#include "collision/src/base/disjoint_sets.h"
#include "collision/src/dynamics/crowd/crowd.h"
#include "collision/src/dynamics/crowd/pushes.h"

namespace kouten::detail {

/// The sets of balls that have pushed each other in a turn, at first or second hand.
class PushedGroups {
public:
    explicit PushedGroups(std::size_t ball_count) : groups_(ball_count) {}

    void join(std::uint32_t a, std::uint32_t b) { groups_.join(a, b); }

    /// Slows the new velocities of each group that has more energy of motion than its balls had.
    void limitRebounds(const Turn& turn, std::span<const std::uint32_t> members,
                       std::span<Pushed> velocities);

    /// Gives the members their moves and new velocities, which are listed for all balls. A group
    /// that would gain energy is slowed, and one that hardly moves is stopped. `is_solved` says
    /// whether the values are exact. Returns whether all groups stand still.
    bool commit(const Turn& turn, std::span<const std::uint32_t> members,
                std::span<const Pushed> moves, std::span<const Pushed> velocities, bool is_solved);

private:
    DisjointSets groups_;
};

}  // namespace kouten::detail
