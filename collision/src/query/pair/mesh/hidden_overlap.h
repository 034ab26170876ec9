#pragma once

#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/query/pair/mesh/triangle_contact.h"

namespace kouten::detail {

/// A point of a facet that is deep inside a solid, if it runs into it from `start`, where it meets
/// the solid's face. It can do so only behind that face.
std::optional<Vec3> pointWithin(const PlacedMesh& solid, const Facet& facet, const Vec3& start,
                                double tolerance);

/// Two meshes can overlap though each pair of their triangles only touches: cubes with their sides
/// in one plane, or sheets that cross exactly along their edges. This tells whether they do so
/// beside one such pair.
bool overlapsBeside(const TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b);

/// Whether they do so beside any pair of which one triangle bounds no solid.
bool sheetsPassThrough(const PlacedMesh& a, const PlacedMesh& b, double tolerance);

}  // namespace kouten::detail
