#pragma once

#include <span>
#include <vector>

#include "collision/src/query/solid/topology.h"

namespace kouten::detail {

/// What closes the holes of a patch.
struct Caps {
    /// Wound as the patch is.
    std::vector<Triangle> triangles;

    /// Of all holes together.
    double area = 0;

    /// Of the largest that may be meant as an opening. One missing triangle is not, and nor is a
    /// rim that lies on other faces, as where two solids share one wall.
    double largest_area = 0;

    /// The sine of the mean angle at which the patch leaves its rims: 1 for a tube or a box without
    /// a lid, and 0 for level ground.
    double steepness = 0;
};

/// `rim` holds all the open half-edges of one patch, and is used up.
Caps capHoles(Topology& topology, std::span<HalfEdge> rim);

}  // namespace kouten::detail
