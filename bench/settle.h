#pragma once

#include <optional>
#include <span>
#include <string>

#include <kouten/collision/motion.h>
#include <kouten/collision/shape.h>

namespace kouten::bench {

/// From 0 to 1, or nothing for a miss.
using ImpactTime = std::optional<double>;

/// Holds our times of impact against brute force, and throws Error for one that is wrong. Says how
/// often the peer's differ.
std::string settleImpacts(const Shape& still, const Shape& moving, std::span<const Motion> motions,
                          std::span<const ImpactTime> ours, std::span<const ImpactTime> peer);

}  // namespace kouten::bench
