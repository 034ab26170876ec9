#pragma once

// The part of the library `GUI` that shows a picture in a window. A component is a window or a
// label. Sizes and places are in pixels, from the top left, and leave out the window's frame.

#include <string>
#include <vector>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
/// For getComponentSize: without the window's frame, and with it.
inline constexpr int INNER = 1;
inline constexpr int OUTER = 2;
// NOLINTEND(readability-identifier-naming)

/// It appears when events are next handled: in paintComponent, sleep, or as runProgram ends.
int newWindow(int x, int y, int width, int height, const std::string& title);

/// Shows a picture, pixel for pixel, once it is mounted on a window.
int newImageLabel(int x, int y, int width, int height, int graphics);

/// A window's labels are demounted, and live on.
void deleteComponent(int component);

/// A label has one window, so this takes it from any other. Later labels lie on top.
void mountComponent(int label, int window);
void demountComponent(int label, int window);

/// Shows the latest pictures of a label or of a window's labels, and handles the waiting events.
/// It may end the program: see ProgramExit.
void paintComponent(int component);

/// Showing a window that was closed opens it again.
void setComponentVisible(int component, bool is_visible);
void showComponent(int component);
void hideComponent(int component);

/// A window's place on the desktop, or a label's in its window.
void setComponentLocation(int component, int x, int y);
std::vector<int> getComponentLocation(int component);

/// Each side is from 1 to 8192. A picture keeps its own size, and is cut to that of its label.
void setComponentSize(int component, int width, int height);
std::vector<int> getComponentSize(int component);
int getComponentWidth(int component);
int getComponentHeight(int component);

/// INNER and OUTER give the same size.
std::vector<int> getComponentSize(int component, int side);

/// A window's title.
void setComponentText(int window, const std::string& title);
std::string getComponentText(int window);

void setComponentImage(int label, int graphics);

}  // namespace kouten::graphics3d
