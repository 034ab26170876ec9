#pragma once

// The grid broad phase on a graphics card.

#include <memory>

#include <kouten/collision/broad_phase.h>

namespace kouten {

/// A device for BroadPhase::setGridDevice and World::setGridDevice, which runs the grid in compute
/// shaders. It needs no display. Its OpenGL context lives on a thread of its own, so it leaves any
/// context of yours as it is. Throws Error if no EGL driver offers OpenGL 4.3.
///
/// A huge floor among small boxes costs little, and there may be any number of pairs. A frame is
/// left to the processor's grid if the boxes overflow the driver's largest storage buffer, at 32
/// bytes each. So it is, after a try, among many long rods or many boxes that lie millions of times
/// their size from the bulk. A forked child cannot use the device.
std::shared_ptr<GridDevice> makeGpuGrid();

}  // namespace kouten
