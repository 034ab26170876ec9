#pragma once

#include "collision/src/dynamics/crowd/warm_start.h"

namespace kouten::detail {

struct PileCache {
    WarmStartCache warm_start;

    /// Whether all piles stood still in the last substep.
    bool stood_still = false;

    /// Whether its solves were exact.
    bool was_solved = true;
};

/// Starts a substep: the balls that still lean on each other, or overlap, become Piled.
void markPiledBalls(const Substep& substep, const WarmStartCache& warm_start);

/// Ends a substep: moves the Piled balls for the time that they are owed.
void movePiledBalls(const Substep& substep, PileCache& cache);

}  // namespace kouten::detail
