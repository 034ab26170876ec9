#pragma once

// The libraries of the Graphics3D port, as scripts see them.

#include "app/script/library.h"

namespace kouten::bindings {

script::Library graphicsLibrary();
script::Library graphics2dLibrary();
script::Library graphics3dLibrary();
script::Library guiLibrary();
script::Library frameworkLibrary();

/// The framework under its earlier name, which also calls the callbacks by their earlier names.
script::Library oldFrameworkLibrary();

/// Sends the events of all windows to the script's onKeyDown, onMouseClick and their like.
void connectEventHandlers(script::Runtime& runtime);

}  // namespace kouten::bindings
