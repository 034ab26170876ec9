#pragma once

#include <array>
#include <vector>

#include <kouten/collision/shape.h>

#include "app/stage/viewer_setup.h"

namespace kouten::app {

/// Right-handed, with the normal last. For a section perpendicular to an axis, they are the
/// world's.
Mat3 axesOf(const Section& section);

/// What a section shows of models, in world space.
struct SectionCap {
    /// Where their surfaces cross the plane.
    std::vector<std::array<Vec3, 2>> outline;

    /// Three corners for each triangle that covers their solids.
    std::vector<Vec3> corners;
};

/// Adds a model. Its outline cuts the plane into trapezoids, and one inside test settles each, so
/// the cap follows the rule for what is solid, whatever the mesh's flaws.
void addToCap(const Placed<Collider>& model, const Section& section, SectionCap& cap);

}  // namespace kouten::app
