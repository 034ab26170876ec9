#pragma once

#include <kouten/collision/shape.h>

namespace kouten::detail {

struct NearestOnConvex {
    /// On the shape's surface.
    Vec3 point{0};

    /// The outward unit normal there. The query lies `distance` along it from the point.
    Vec3 normal{0};

    /// Negative inside.
    double distance = 0;
};

/// The nearest point of the surface of a valid shape that is not a collider.
NearestOnConvex nearestOnConvex(const Shape& shape, const Vec3& query);

}  // namespace kouten::detail
