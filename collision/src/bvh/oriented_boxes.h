#pragma once

#include <span>

#include "collision/src/bvh/bvh.h"

namespace kouten::detail {

/// Gives oriented boxes to the nodes whose axis-aligned ones are far looser. None may have any yet.
void addOrientedBoxes(Bvh& bvh, std::span<const Triangle> triangles, int threads);

}  // namespace kouten::detail
