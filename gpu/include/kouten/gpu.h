#pragma once

// The grid broad phase on a graphics card.

#include <memory>

#include <kouten/collision/broad_phase.h>

namespace kouten {

/// A device for BroadPhase::setGridDevice and World::setGridDevice, which runs the grid in compute
/// shaders. It needs no display. Its OpenGL context lives on a thread of its own, so it leaves any
/// context of yours as it is. Throws Error if no EGL driver offers OpenGL 4.3.
std::shared_ptr<GridDevice> makeGpuGrid();

}  // namespace kouten
