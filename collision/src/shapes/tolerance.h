#pragma once

#include <kouten/collision/shape.h>

namespace kouten::detail {

/// The share of the smaller shape's diagonal up to which a gap or an overlap is a touch.
inline constexpr double kTouchShare = 1e-9;

/// Placing a point rounds it six times. The rest is for the placement's own making, and for
/// measuring from the point.
inline constexpr double kRoundingsOfAShape = 16;

/// The diagonal of a model's box, as placed. No rigid motion changes it.
double placedDiagonal(const Aabb& box, const Placement& placement);

/// That of a box which rotates with the shape.
double diagonalOfShape(const Shape& shape);

/// How far a shape's points can be from where they were meant to be, by rounding alone.
double roundingOfShape(const Shape& shape);

/// The widest gap or deepest overlap at which two shapes touch, in world units.
double touchTolerance(const Shape& a, const Shape& b);

/// The margins of two shapes add up to at least their tolerance.
double touchMargin(const Shape& shape);

}  // namespace kouten::detail
