#pragma once

// The part of the library `GUI` that shows a picture in a window. A component is a window, an image
// label or one of widgets.h. Sizes and places are in pixels, from the top left, and leave out the
// window's frame.
//
// Pixels are the desktop's units: two real ones each way on a dense Wayland screen. The desktop
// places a window that is at 0, 0.

#include <string>
#include <vector>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
/// For getComponentSize: without the window's frame, and with it.
inline constexpr int INNER = 1;
inline constexpr int OUTER = 2;
inline constexpr int SIZE_INNER = INNER;
inline constexpr int SIZE_OUTER = OUTER;

/// These are for lists, which are not ported.
inline constexpr int LISTED = 3;
inline constexpr int SELECTED = 4;
inline constexpr int VALUE_ALL = LISTED;
inline constexpr int VALUE_LISTED = LISTED;
inline constexpr int VALUE_SELECTED = SELECTED;
// NOLINTEND(readability-identifier-naming)

/// It appears when events are next handled: in paintComponent, sleep, or as runProgram ends.
int newWindow(int x, int y, int width, int height, const std::string& title);

/// Shows a picture, pixel for pixel, once it is mounted on a window.
int newImageLabel(int x, int y, int width, int height, int graphics);

/// Its children are demounted, and live on.
void deleteComponent(int component);

/// On a window or a panel, and off any other. Later ones lie on top, and widgets on top of
/// pictures.
void mountComponent(int component, int parent);
void demountComponent(int component, int parent);

/// Shows the latest pictures of the component's window, and handles the waiting events.
/// It may end the program: see ProgramExit.
void paintComponent(int component);

/// Showing a window that was closed opens it again.
void setComponentVisible(int component, bool is_visible);
void showComponent(int component);
void hideComponent(int component);

/// A window's place on the desktop, or another component's in its parent.
void setComponentLocation(int component, int x, int y);
std::vector<int> getComponentLocation(int component);

/// Each side is from 1 to 8192. A picture keeps its own size, and is cut to that of its label.
void setComponentSize(int component, int width, int height);
std::vector<int> getComponentSize(int component);
int getComponentWidth(int component);
int getComponentHeight(int component);

/// INNER and OUTER give the same size.
std::vector<int> getComponentSize(int component, int side);

/// A window's title, or a widget's text.
void setComponentText(int component, const std::string& text);
std::string getComponentText(int component);

void setComponentImage(int label, int graphics);

}  // namespace kouten::graphics3d
