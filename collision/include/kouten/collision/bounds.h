#pragma once

// Bounding volumes, or proxies: simple shapes that stand in for a model, to rule out a collision
// cheaply.

#include <span>

#include <kouten/collision/hull.h>
#include <kouten/collision/primitives.h>
#include <kouten/collision/ray.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// The smallest axis-aligned box that contains every point.
/// Throws Error if there are no points, or one is not valid.
Aabb boundingBox(std::span<const Vec3> points);

/// The smallest sphere that contains every point.
/// Throws Error if there are no points, or one is not valid.
Sphere boundingSphere(std::span<const Vec3> points);

/// A box that contains every point, and is within 1% of the smallest in volume. Round a box it is
/// that box, and round flat points their smallest rectangle. Its axes are right-handed, with the
/// longest edge first. Throws Error if there are no points, or one is not valid.
///
/// The smallest box need not lie flush with a face of the hull, so a branch and bound searches all
/// rotations until it has proved the 1%. It throws Error if a million steps do not suffice, which
/// no hull has been seen to need.
Obb orientedBoundingBox(std::span<const Vec3> points);
Obb orientedBoundingBox(const Hull& hull);

/// Whether two aligned boxes share a point. Touching counts. For all other shapes, see collides().
bool overlaps(const Aabb& a, const Aabb& b);

}  // namespace kouten
