#pragma once

#include <kouten/core/geometry.h>

namespace kouten::detail {

struct NearestOnTriangle {
    Vec3 point;

    /// From the nearest point to the query. It is found apart from `point`, so it keeps its
    /// precision where the coordinates are large and the distance small.
    Vec3 offset;

    double distance;
};

/// Triangles that share an edge or a corner give the same bits for a point nearest to it.
NearestOnTriangle nearestOnTriangle(const Triangle& triangle, const Vec3& query);

}  // namespace kouten::detail
