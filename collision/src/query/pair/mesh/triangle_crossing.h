#pragma once

#include <array>
#include <optional>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// The segment in which two triangles cross, running along the cross product of their normals.
///
/// It is decided exactly, by symbolic perturbation: as if B were moved by (e, e^2, e^3) for a
/// vanishingly small e. Then no corner lies in a plane and no edge meets an edge, so each end is
/// where an edge pierces a face, and the edge's other triangle finds the same end, bit for bit.
std::optional<std::array<Vec3, 2>> crossingOf(const Triangle& a, const Triangle& b);

}  // namespace kouten::detail
