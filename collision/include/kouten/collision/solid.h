#pragma once

// The solid that a model stands for, whatever flaws its surface has. isInside, signed distance,
// relate and collides all go by it. docs/collisions.md has the rule.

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
