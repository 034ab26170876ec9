#pragma once

#include <algorithm>

#include "core/src/geometry/vectors.h"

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

/// A cheap test that rules out most small triangles far from the query: whether all three corners
/// lie more than `distance` along the direction to the first.
inline bool isSurelyBeyond(const Triangle& triangle, const Vec3& query, double distance) {
    const Vec3 toward = triangle[0] - query;
    const double least = distance * glm::length(toward);
    return std::all_of(triangle.begin(), triangle.end(), [&](const Vec3& corner) {
        const double rounding =
            32 * kRoundoff * glm::dot(magnitudesOf(toward), magnitudesOf(corner - query));
        return glm::dot(toward, corner - query) > least + rounding;
    });
}

}  // namespace kouten::detail
