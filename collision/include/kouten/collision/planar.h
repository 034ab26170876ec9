#pragma once

// Convex shapes in a plane. Two of them are apart exactly if their shadows on some axis are.

#include <variant>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

struct Disk {
    Vec2 center{0};
    double radius = 0;
};

/// Its sides run along x and y.
struct AlignedRectangle {
    Vec2 min{0};
    Vec2 max{0};
};

struct TurnedRectangle {
    Vec2 center{0};
    Vec2 half_extents{0};

    /// Anticlockwise, in radians. Quarter turns are exact.
    double angle = 0;
};

/// Its corners may run either way round, be repeated, and lie along an edge.
struct ConvexPolygon {
    std::vector<Vec2> corners;
};

using PlanarShape = std::variant<Disk, AlignedRectangle, TurnedRectangle, ConvexPolygon>;

/// The least and the greatest of `dot(point, axis)` over a shape.
struct ProjectionInterval {
    double min = 0;
    double max = 0;
};

/// The shadows of two shapes on one axis.
struct Projection {
    /// A unit vector.
    Vec2 axis{1, 0};

    ProjectionInterval a;
    ProjectionInterval b;

    /// The space between the intervals. If they overlap, it is minus the shortest move that parts
    /// them. It is 0 if they touch, to within the rounding of any rotation or radius.
    double gap = 0;
};

struct PlanarRelation {
    /// A disk collides with what it touches. Rectangles and polygons that only touch do not
    /// collide.
    bool collides = false;

    /// The one of `tried` with the widest gap, reversed if need be to point from A toward B. It
    /// separates shapes that do not collide; for those that do, moving B along it by minus the gap
    /// is the shortest way out. Between two corners, the gap is less than the distance.
    Projection widest;

    /// Every axis that could separate the shapes: across A's edges, across B's, and from a disk's
    /// centre to the other's centre or nearest corner. Parallel edges share one.
    std::vector<Projection> tried;
};

/// Throws Error for a shape that is not finite or has a negative size, and for a polygon that is
/// concave or has no area.
///
/// Two aligned rectangles are compared exactly. For other pairs, a gap within 8 roundings of each
/// shape's largest coordinate is 0.
PlanarRelation relatePlanar(const PlanarShape& a, const PlanarShape& b);

}  // namespace kouten
