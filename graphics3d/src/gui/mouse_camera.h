#pragma once

#include <kouten/renderer/events.h>

#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

/// The left button turns the world about its origin, and the right one slides the picture. The
/// movement is in pixels, right and down.
void dragCamera(const ObjectTable& objects, RendererObject& renderer, Button button,
                const Vec2& movement);

/// Notches away from the user magnify.
void zoomCamera(RendererObject& renderer, double notches);

}  // namespace kouten::graphics3d
