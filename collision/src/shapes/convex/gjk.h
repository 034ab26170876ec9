#pragma once

// The distance between two convex sets, after Gilbert, Johnson and Keerthi.

#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/convex/simplex.h"

namespace kouten::detail::convex {

/// Where the search for a difference's nearest point to the origin ended.
struct Descent {
    Simplex simplex;

    /// Whether the simplex holds the origin, or comes within the noise of it.
    bool reached_origin = false;

    /// The gap, or a lower bound on it if the search did not converge.
    double distance = 0;

    bool converged = true;
};

Descent descendToOrigin(const Difference& difference);

/// The points of the two cores that make the descent's nearest point.
PointPair nearestPoints(const Difference& difference, const Descent& descent);

}  // namespace kouten::detail::convex
