#pragma once

// The framework's 2D layers, in a frame. Each does nothing while the back layer is off.

#include "graphics3d/src/framework/state.h"

namespace kouten::graphics3d {

/// Gives those that exist the picture's size, whether they are on or not.
void fitLayers(const Call& call, const FrameworkState& state);

void wipeLayers(const Call& call, const FrameworkState& state);

/// Lays the scene, and then the front layer, over the back one.
void mergeLayers(const Call& call, const FrameworkState& state);

}  // namespace kouten::graphics3d
