#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kouten::detail {

/// The boundary of a convex hull: edges in two dimensions, and triangles in three.
struct HullBoundary {
    /// Indices of points, two or three to a facet. Triangles are wound outward, and edges all one
    /// way.
    std::vector<std::uint32_t> corners;

    /// How far the boundary may be from truly convex.
    double dent = 0;
};

/// Runs Qhull on points that span all their dimensions, and are about 1 across. A point within a
/// few times `rounding` of a facet counts as lying in it. Throws Error if Qhull gives up.
HullBoundary runQhull(std::span<double> coordinates, int dimensions, double rounding);

}  // namespace kouten::detail
