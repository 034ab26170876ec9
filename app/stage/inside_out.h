#pragma once

#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

namespace kouten::app {

/// Whether a model lies in another, wholly or in part, where that is solid only because a shell
/// that faces inward is read as inside out. The user may have meant a room.
bool liesInInsideOutSolid(const Placed<Collider>& inner, const Placed<Collider>& outer,
                          Relation relation);

}  // namespace kouten::app
