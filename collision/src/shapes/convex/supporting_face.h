#pragma once

#include <vector>

#include "collision/src/shapes/convex/core.h"

namespace kouten::detail::convex {

/// A flat, convex piece of a core's surface: a polygon, or else an edge or a vertex.
struct Face {
    /// They run anticlockwise about the normal.
    std::vector<Vec3> corners;

    /// The outward unit normal, or zero if there is no polygon.
    Vec3 normal{0};
};

/// The face with which a core meets something that lies in a unit direction. A hull's triangles
/// count as one face as far as they are within `flatness`, a length, of one plane.
Face supportingFace(const Core& core, const Vec3& direction, double flatness);

}  // namespace kouten::detail::convex
