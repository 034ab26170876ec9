#pragma once

// Simple solids. A query throws Error for one that is not finite, or has a negative size.

#include <kouten/core/geometry.h>

namespace kouten {

struct Sphere {
    Vec3 center{0};
    double radius = 0;
};

/// An axis-aligned box.
struct Aabb {
    Vec3 min{0};
    Vec3 max{0};
};

/// An oriented box.
struct Obb {
    Vec3 center{0};

    /// The columns are unit vectors along its edges, perpendicular to each other.
    Mat3 axes{1};

    Vec3 half_extents{0};
};

/// The points within a radius of a segment.
struct Capsule {
    Vec3 from{0};
    Vec3 to{0};
    double radius = 0;
};

}  // namespace kouten
