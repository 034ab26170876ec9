#pragma once

#include <span>

#include <kouten/collision/flaws.h>

namespace kouten::detail {

/// All but the self-intersections: the flaws in how the triangles hang together.
Flaws findSurfaceFlaws(std::span<const Triangle> triangles);

}  // namespace kouten::detail
