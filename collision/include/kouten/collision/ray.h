#pragma once

#include <cstdint>
#include <limits>

#include <kouten/core/geometry.h>

namespace kouten {

inline constexpr std::uint32_t kNoObject = 0xffffffff;
inline constexpr std::uint32_t kNoTriangle = 0xffffffff;

/// A half-line, or the part of it within a closed range of distances from its origin.
/// A query throws Error for an origin that is no valid point, a direction that is zero or not
/// finite, and a range that is negative, empty or NaN.
struct Ray {
    Vec3 origin{0};

    /// Of any length. Distances are in world units all the same.
    Vec3 direction{0};

    double min_distance = 0;
    double max_distance = std::numeric_limits<double>::infinity();

    /// The triangle that the ray starts on, if it leaves a surface. The ray ignores it, and any
    /// other of that object that passes through the origin within rounding, as a neighbour does at
    /// their edge. For a convex shape, any triangle number names its whole surface; a ray that goes
    /// inward still hits the far side.
    std::uint32_t source_object = 0;
    std::uint32_t source_triangle = kNoTriangle;
};

/// Where a ray meets a surface, in world space.
struct Hit {
    double distance = 0;
    Vec3 point{0};

    /// The face's own unit normal, by its winding. It is never flipped toward the ray.
    Vec3 normal{0};

    /// The barycentric coordinates of `point`, which is (1 - u - v) a + u b + v c.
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

/// The ray that leaves a hit in a direction, such as a shadow ray or a reflection.
inline Ray spawnRay(const Hit& from, const Vec3& direction) {
    return {.origin = from.point,
            .direction = direction,
            .source_object = from.object,
            .source_triangle = from.triangle};
}

}  // namespace kouten
