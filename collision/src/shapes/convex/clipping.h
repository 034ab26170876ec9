#pragma once

// Face clipping: where two faces overlap, seen along a unit normal from A toward B. The points of
// each pair lie one over the other.

#include <array>
#include <optional>
#include <vector>

#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/convex/supporting_face.h"

namespace kouten::detail::convex {

/// The corners of the overlap. None if neither face is a polygon that faces the other. A point at
/// most `slack` outside a face counts as on it.
std::vector<PointPair> overlapOfFaces(const Face& a, const Face& b, const Vec3& normal,
                                      double slack);

/// The ends of the stretch where the faces' supporting edges run within `slack` of each other.
std::optional<std::array<PointPair, 2>> overlapOfEdges(const Face& a, const Face& b,
                                                       const Vec3& normal, double slack);

}  // namespace kouten::detail::convex
