#pragma once

#include <optional>
#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

/// Cuts an anticlockwise outline into triangles in n log n time, whatever its shape, but with no
/// care for theirs. It may give nothing if the outline touches or crosses itself; what it does give
/// is n - 2 anticlockwise triangles with the outline as their border.
std::optional<std::vector<TriangleIndices>> sweepOutline(std::span<const Vec2> points);

/// The order of the sweep. It runs from one end of any line to the other.
inline bool precedes(const Vec2& a, const Vec2& b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

}  // namespace kouten
