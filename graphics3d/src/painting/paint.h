#pragma once

// What a renderer does to its graphics resource. Each fails if that has been deleted.

#include "graphics3d/src/call.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

/// Replaces the picture with the scene.
void paintScene(const Call& call, RendererObject& renderer);

/// Replaces the picture with the background.
void wipePicture(const Call& call, const RendererObject& renderer);

}  // namespace kouten::graphics3d
