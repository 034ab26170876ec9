#pragma once

#include <optional>

#include "collision/src/shapes/convex/separation.h"

namespace kouten::detail::convex {

/// The separating axis test (SAT). It gives the penetration depth of two cores that meet, neither
/// of them a hull: their least overlap along the normal of a face, or across an edge of each.
/// Nothing if there is no such axis, as for parallel segments.
std::optional<Separation> satPenetration(const Core& a, const Core& b);

}  // namespace kouten::detail::convex
