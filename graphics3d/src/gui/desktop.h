#pragma once

// The windows of the current context: showing them, closing them and waiting on them. A handler may
// delete any window, so all but handleEvents and waitFor only queue calls of the handlers.

#include "graphics3d/src/gui/clock.h"
#include "graphics3d/src/gui/window_object.h"

namespace kouten::graphics3d {

/// Shows the latest pictures of a window's labels, and opens it if need be.
void showLatest(int window);
void showLatestEverywhere();

/// Shows the latest pictures even if they have not changed, as when it has been uncovered.
void showAgain(int window);

/// Takes it off the desktop, and tells nobody.
void withdraw(WindowObject& window);

/// Does what the user's click on its close button does.
void closeWindow(int window);
void closeAllWindows();

bool isAnyWindowShowing();

/// Whether there are windows, and all have been closed.
bool areAllWindowsClosed();

/// Opens new windows, waits for at most so long until something happens to a real one, and makes
/// the calls of the handlers that are due.
void handleEvents(double seconds = 0);

/// Handles events for so long, or until the last window is closed.
void waitFor(Clock::Duration duration);

}  // namespace kouten::graphics3d
