#pragma once

// The cores of a sphere against a sphere, a capsule, a box and a triangle, and of two capsules.
// Where a triangle's or two segments' features tie to within rounding, the distance is right but
// the normal may be that of the wrong feature, so the caller checks it.

#include <optional>

#include "collision/src/shapes/convex/separation.h"

namespace kouten::detail::convex {

Separation pointToPoint(const Vec3& a, const Vec3& b);

Separation pointToSegment(const Vec3& point, const Vec3& from, const Vec3& to);

/// A point on the triangle counts as in front of it.
Separation pointToTriangle(const Vec3& point, const Triangle& triangle);

/// Nothing if the box's axes are further from orthonormal than rounding explains.
std::optional<Separation> pointToBox(const Vec3& point, const Core& box);

Separation segmentToSegment(const Core& a, const Core& b);

}  // namespace kouten::detail::convex
