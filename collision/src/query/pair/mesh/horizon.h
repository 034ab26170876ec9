#pragma once

namespace kouten::detail {

/// A walk's visitor may lower the horizon, which is a world distance. This value ends the walk.
inline constexpr double kStopWalking = -1;

}  // namespace kouten::detail
