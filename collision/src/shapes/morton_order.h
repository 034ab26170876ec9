#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The indices of some valid points along a Morton curve through their box, so that those near in
/// the order are near in space. Points in one cell, of 256 to a side, keep their order.
std::vector<std::uint32_t> mortonOrder(std::span<const Vec3> points);

}  // namespace kouten::detail
