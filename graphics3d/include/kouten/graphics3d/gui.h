#pragma once

// The part of the library `GUI` that shows a picture in a window. A component is a window or a
// label. Sizes and places are in pixels, from the top left, and leave out the window's frame.

#include <string>
#include <vector>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
inline constexpr int INNER = 1;
inline constexpr int OUTER = 2;
// NOLINTEND(readability-identifier-naming)

/// It appears when events are next handled: in paintComponent, sleep, or as runProgram ends.
int newWindow(int x, int y, int width, int height, const std::string& title);

/// Shows a picture, pixel for pixel, once it is mounted on a window.
int newImageLabel(int x, int y, int width, int height, int graphics);
int newGraphicsLabel(int x, int y, int width, int height, int graphics);

void deleteComponent(int component);

void mountComponent(int label, int window);
void demountComponent(int label, int window);
void addComponent(int label, int window);
void removeComponent(int label, int window);

/// Shows the latest pictures of a label or of a window's labels, and handles the waiting events.
void paintComponent(int component);

void setComponentVisible(int component, bool is_visible);
void showComponent(int component);
void hideComponent(int component);

void setComponentLocation(int component, int x, int y);
std::vector<int> getComponentLocation(int component);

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
void setComponentGraphics(int label, int graphics);

}  // namespace kouten::graphics3d
