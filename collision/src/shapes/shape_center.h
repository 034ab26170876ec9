#pragma once

#include <kouten/collision/shape.h>

namespace kouten::detail {

/// A point well within a convex shape, or the centre of a collider's box.
Vec3 centerOfShape(const Shape& shape);

}  // namespace kouten::detail
