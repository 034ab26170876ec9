#pragma once

#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

namespace kouten::detail {

/// Relates two valid shapes, neither of them a collider. They touch if their gap or depth is at
/// most `tolerance`. A gap is always measured, and there are up to four contacts.
Manifold relateConvex(const Shape& a, const Shape& b, double tolerance);

/// Whether that relation is any but Separate.
bool convexShapesCollide(const Shape& a, const Shape& b, double tolerance);

}  // namespace kouten::detail
