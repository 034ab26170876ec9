#pragma once

#include <span>
#include <vector>

#include "models/src/triangulation.h"

namespace kouten {

/// Does the work of `triangulate` for an outline in the plane that runs anticlockwise.
Outline clipEars(std::span<const Vec2> points, std::vector<TriangleIndices>& triangles);

}  // namespace kouten
