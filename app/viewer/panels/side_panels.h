#pragma once

// The contents of the panel at the side, each laid out in ImGui's current window.

#include "app/viewer/panels/widgets.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

/// The list of objects, and the fields of the selected one.
void layOutObjects(Viewer& viewer, Widgets& widgets);

/// A tab for each topic.
void layOutInspector(Viewer& viewer, Widgets& widgets);

void layOutSample(Viewer& viewer, SamplePlayer& player, Widgets& widgets);

/// Pause, step and reset.
void layOutTransport(Viewer& viewer, Widgets& widgets);

/// Puts the present query's command on the clipboard.
void copyCommand(Viewer& viewer);

}  // namespace kouten::app
