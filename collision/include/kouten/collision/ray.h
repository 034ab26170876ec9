#pragma once

#include <cstdint>
#include <limits>

#include <kouten/core/geometry.h>

namespace kouten {

/// A half-line, or the part of it within a closed range of distances from its origin.
/// A query throws Error for an origin that is no valid point, a direction that is zero or not
/// finite, and a range that is negative, empty or NaN.
struct Ray {
    Vec3 origin{0};

    /// Of any length. Distances are in world units all the same.
    Vec3 direction{0};

    double min_distance = 0;
    double max_distance = std::numeric_limits<double>::infinity();
};

/// Where a ray meets a surface, in world space.
struct Hit {
    double distance = 0;
    Vec3 point{0};

    /// The face's own unit normal, by its winding. It is never turned toward the ray.
    Vec3 normal{0};

    /// The weights of the triangle's second and third corners in `point`.
    double u = 0;
    double v = 0;

    /// The object's index in its scene or world; 0 for a lone collider.
    std::uint32_t object = 0;

    /// The triangle's index in the list that the collider was made from. For a convex shape,
    /// see getShapeIntersection.
    std::uint32_t triangle = 0;

    /// Whether the ray struck the side that `normal` points out of.
    bool front_face = false;

    bool operator==(const Hit&) const = default;
};

}  // namespace kouten
