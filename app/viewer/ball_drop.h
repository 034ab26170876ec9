#pragma once

#include "app/stage/bounce.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// A ball that falls on the surface seen at a pixel. Its size, height and pace suit the view, and
/// it starts clear of the models, under any roof. Throws Error if there is no room for one.
BounceSettings ballOver(const EditableScene& scene, const OrbitCamera& camera, const Vec2& pixel,
                        double restitution);

}  // namespace kouten::app
