#pragma once

// The solid that a model stands for, whatever flaws its surface has. isInside, signed distance,
// relate and collides all go by it. docs/collisions.md has the rule.
//
// Its thresholds are these:
// - A seam is a crack of up to 15% of the length of the edges along it. A wider one is a hole.
// - A shell is nearly closed if no opening is over 15% of the face of a cube of the same volume, or
//   its holes come to under 2% of its area. A bottle is nearly closed, and a mug is not. Where
//   three faces of the shell meet at an edge, the 15% is 60%.
// - A sheet has openings of more area than its own; or it is open to one side, with next to no
//   overhang, and leaves its rim at under 37 degrees.
// - A shell stands on a room if it is within it and under half its volume, and is sunk by up to 5%
//   of its own size or hovers by up to 0.5%.
//
// The solid is worked out when a query first needs it, which rays never do.

#include <optional>

#include <kouten/collision/shape.h>

namespace kouten {

/// Nothing if the model has no inside. Where shells overlap, it is that of their union, to 0.2%.
std::optional<double> getVolume(const Placed<Collider>& model);

/// Whether a shell that faces inward counts as a solid. If it was meant as a room, set
/// ColliderOptions::hollow.
bool isInsideOut(const Collider& model);

/// Whether a point is inside the model for that reason alone.
bool isInsideOutAt(const Placed<Collider>& model, const Vec3& point);

}  // namespace kouten
