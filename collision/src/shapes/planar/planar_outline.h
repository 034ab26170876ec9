#pragma once

#include <vector>

#include <kouten/collision/planar.h>

namespace kouten::detail {

/// Any planar shape, as the points within a radius of a convex polygon. A disk has one corner.
struct PlanarOutline {
    std::vector<Vec2> corners;
    double radius = 0;

    /// A unit vector across each edge.
    std::vector<Vec2> normals;

    /// How far rounding may move an end of its shadow.
    double rounding = 0;

    bool isDisk() const { return normals.empty(); }
};

/// Throws Error for a shape that is not valid.
PlanarOutline outlineOf(const PlanarShape& shape);

/// The direction of a finite vector other than zero.
Vec2 planarDirection(const Vec2& v);

}  // namespace kouten::detail
