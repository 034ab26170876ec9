#pragma once

// What the mouse and the keys do to the widgets of a window. Each call queues those of the
// handlers.

#include <kouten/renderer/events.h>

#include "graphics3d/src/gui/window_object.h"

namespace kouten::graphics3d {

/// What the left button does on a component that has grabbed the mouse.
enum class Gesture { Press, Drag, Release };

/// `place` counts from the widget's corner.
void workWidget(int id, Gesture gesture, const PixelPoint& place);

/// Gives the keys to a component if it is a text field, and otherwise back to the window.
void moveFocus(WindowObject& window, int id);

/// The text field that takes the keys, or null.
Widget* focusedField(const WindowObject& window);

void pressKeyIn(Widget& field, const WindowObject& window, const KeyEvent& event);

}  // namespace kouten::graphics3d
