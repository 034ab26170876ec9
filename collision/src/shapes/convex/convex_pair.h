#pragma once

#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

namespace kouten::detail {

/// Relates two valid shapes, neither of them a collider. They touch if their gap or depth is at
/// most `tolerance`. A gap is always measured, and there are up to four contacts.
Manifold relateConvex(const Shape& a, const Shape& b, double tolerance);

struct SignedGap {
    /// The gap, or minus the penetration depth.
    double distance;

    /// A unit vector from A toward B.
    Vec3 normal;
};

/// What relateConvex finds, without the points.
SignedGap signedGapOf(const Triangle& a, const Shape& b);

/// Whether the relation is any but Separate.
bool convexShapesCollide(const Shape& a, const Shape& b, double tolerance);

}  // namespace kouten::detail
