#pragma once

#include <vector>

#include <kouten/renderer/events.h>

namespace kouten::graphics3d {

/// Acts on what has happened to a live window: follows its size and place, moves the mouse camera,
/// and queues calls of the handlers.
void receive(int window, const std::vector<Event>& events);

}  // namespace kouten::graphics3d
