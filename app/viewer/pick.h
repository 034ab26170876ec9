#pragma once

#include <optional>
#include <string>

#include <kouten/collision/ray.h>
#include <kouten/renderer/frame.h>

#include "app/stage/stage.h"
#include "app/viewer/layout.h"

namespace kouten::app {

/// A ray that was fired into the scene, and what it met.
struct Pick {
    /// Its direction is of unit length.
    Ray ray;

    std::optional<Hit> hit;
};

Pick firePick(const Stage& stage, const Ray& ray);

/// One line, such as "distance 2.5, normal (0 1 0), face 5, part lid, material oak". The object is
/// told of if there are several, and the part and the material if they have names.
std::string describePick(const Stage& stage, const Pick& pick);

/// Adds the ray, the hit and its normal, to a frame whose camera is set.
void drawPick(const Pick& pick, const Layout& layout, Frame& frame);

}  // namespace kouten::app
