#pragma once

#include <cstdint>
#include <vector>

#include <kouten/collision/shape.h>
#include <kouten/collision/target.h>

namespace kouten {

/// The objects that a shape collides with, as collides() decides it, in rising order. A lone
/// collider is object 0. Throws Error for a shape that is not valid.
std::vector<std::uint32_t> getCollidingObjects(TargetView target, const Shape& shape,
                                               const QueryOptions& options = {});

}  // namespace kouten
