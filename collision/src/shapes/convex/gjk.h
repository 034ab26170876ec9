#pragma once

// GJK: the distance between two convex sets, after Gilbert, Johnson and Keerthi.

#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/convex/simplex.h"

namespace kouten::detail::convex {

/// Where the search for a Minkowski difference's nearest point to the origin ended.
struct GjkResult {
    Simplex simplex;

    /// Whether the simplex holds the origin, or comes within the noise of it.
    bool reached_origin = false;

    /// The gap, or a lower bound on it if the search did not converge.
    double distance = 0;

    bool converged = true;
};

GjkResult runGjk(const MinkowskiDifference& difference);

/// The points of the two cores whose difference is the simplex's nearest point.
PointPair witnessPoints(const MinkowskiDifference& difference, const GjkResult& gjk);

}  // namespace kouten::detail::convex
