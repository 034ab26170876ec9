#pragma once

#include <cstddef>

#include "collision/src/dynamics/crowd/crowd.h"

namespace kouten::detail {

struct ImpactTotals {
    std::size_t impacts = 0;

    /// The sum of the squares of the speeds at which balls met each other.
    double squared_speeds = 0;
};

/// Event-driven simulation. It takes the free balls through a substep, from impact to impact in the
/// order of time. One that comes to lean on another, or meets one that is not free, is left there
/// as Piled, with its time owed.
ImpactTotals moveFreeBalls(const Substep& substep);

}  // namespace kouten::detail
