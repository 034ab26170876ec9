#pragma once

namespace kouten::detail {

/// A traversal's visitor may lower the horizon, which is a world distance. This value ends the
/// traversal.
inline constexpr double kStopTraversal = -1;

}  // namespace kouten::detail
