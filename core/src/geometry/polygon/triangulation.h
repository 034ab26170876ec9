#pragma once

#include <span>
#include <vector>

#include <kouten/core/geometry.h>

namespace kouten {

/// A sound outline may touch itself, as where a bridge leads to a hole, but does not cross itself.
enum class Outline { Sound, Crossing };

/// Replaces `triangles` with the n - 2 that a face of n corners, at least three, is cut into. They
/// index `corners` and keep the face's winding.
///
/// Whatever the outline, each of its edges is an edge of one triangle, so no crack opens against a
/// neighbour. If it is sound, as seen along its mean normal, the triangles cover it exactly once;
/// only repeated corners and spikes of no width give triangles without area.
Outline triangulate(std::span<const Vec3> corners, std::vector<TriangleIndices>& triangles);

}  // namespace kouten
