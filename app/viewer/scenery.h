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

/// Adds a circle round a unit normal, as lines in the colour and width of `style`.
void drawRing(const Vec3& center, const Vec3& normal, double radius, Line style, Frame& frame);

}  // namespace kouten::app
