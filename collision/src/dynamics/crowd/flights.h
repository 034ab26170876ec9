#pragma once

#include <cstddef>

#include "collision/src/dynamics/crowd/crowd.h"

namespace kouten::detail {

struct FlightTotals {
    std::size_t impacts = 0;

    /// The sum of the squares of the speeds at which balls met each other.
    double knocks = 0;
};

/// Takes the free balls through a turn, from impact to impact in the order of time. One that comes
/// to lean on another, or meets one that is not free, is left there as Piled, with its time owed.
FlightTotals flyFreeBalls(const Turn& turn);

}  // namespace kouten::detail
