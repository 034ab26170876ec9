#pragma once

#include <kouten/renderer/frame.h>

#include "app/stage/stage.h"
#include "app/viewer/layout.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// The viewer's empty scene: its camera, background, lights, ground and axes.
Frame makeScenery(const Layout& layout, const OrbitCamera& camera);

/// Adds a stage's models. Those that share a mesh become instances of one surface.
void drawStage(const Stage& stage, Frame& frame);

}  // namespace kouten::app
