#pragma once

#include <kouten/renderer/frame.h>

#include "app/viewer/layout.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// X is red, Y green and Z blue.
Rgba axisColor(int axis);

/// The viewer's empty scene: its camera, background, lights, ground and axes.
Frame makeScenery(const Layout& layout, const OrbitCamera& camera, const Look& look);

}  // namespace kouten::app
