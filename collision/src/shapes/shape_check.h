#pragma once

#include <kouten/collision/shape.h>

namespace kouten::detail {

/// Each throws Error, with the cause, for a shape that is not valid.
void checkShape(const Sphere& sphere);
void checkShape(const Aabb& box);
void checkShape(const Obb& box);
void checkShape(const Capsule& capsule);
void checkShape(const Shape& shape);

}  // namespace kouten::detail
