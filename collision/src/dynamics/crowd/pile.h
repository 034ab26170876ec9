#pragma once

#include "collision/src/dynamics/crowd/loads.h"

namespace kouten::detail {

struct PileMemory {
    Loads loads;

    /// Whether all piles stood still in the last turn.
    bool stood_still = false;

    /// Whether its solves were exact.
    bool was_solved = true;
};

/// Starts a turn: the balls that still lean on each other, or overlap, become Piled.
void markPiledBalls(const Turn& turn, const Loads& loads);

/// Ends a turn: moves the Piled balls for the time that they are owed.
void movePiledBalls(const Turn& turn, PileMemory& memory);

}  // namespace kouten::detail
