#pragma once

#include <span>

#include <kouten/renderer/frame.h>

#include "app/viewer/display/coloring.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// Adds a bar for each scale, from the top right corner of the camera's area leftward. They are
/// part of the frame, so a screenshot without panels has them too.
void drawLegends(std::span<const ColorScale* const> scales, const OrbitCamera& camera,
                 Frame& frame);

}  // namespace kouten::app
