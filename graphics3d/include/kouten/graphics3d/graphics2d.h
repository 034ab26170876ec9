#pragma once

// The part of the library `Graphics2D` that draws a score or a caption. A 2D renderer draws on its
// picture at once. Places are in pixels from the top left, and may lie outside the picture.

#include <string>
#include <vector>

namespace kouten::graphics3d {

/// The picture takes this size, and is wiped to the background, which is white at first.
/// The framework's layers have renderers already: see getForegroundRenderer.
int newGraphics2DRenderer(int width, int height, int graphics);

void deleteGraphics2DRenderer(int renderer);

/// The background, from the next wiping on.
void setGraphics2DColor(int renderer, int red, int green, int blue, int alpha);
void setGraphics2DColor(int renderer, const std::vector<int>& rgba);

/// Each wipes the picture to the background.
void setGraphics2DSize(int renderer, int width, int height);
void paintGraphics2D(int renderer);
void clearGraphics2D(int renderer);

/// Of later drawing; opaque black at first. Alpha blends.
void setDrawColor(int renderer, int red, int green, int blue, int alpha);
void setDrawColor(int renderer, const std::vector<int>& rgba);

/// In pixels, from 1 to 2048; 12 at first.
void setDrawFontSize(int renderer, int size);

/// A disc or a circle round a point.
void drawPoint(int renderer, int x, int y, int radius, bool is_filled);

void drawLine(int renderer, int x1, int y1, int x2, int y2);

/// From the top left corner. As in Java, an outline is a pixel wider and higher than a fill.
void drawRectangle(int renderer, int x, int y, int width, int height, bool is_filled);
void drawRect(int renderer, int x, int y, int width, int height, bool is_filled);

/// The ellipse inside that rectangle.
void drawEllipse(int renderer, int x, int y, int width, int height, bool is_filled);
void drawOval(int renderer, int x, int y, int width, int height, bool is_filled);

/// UTF-8 text whose first baseline starts at the point. The second form wraps it, at a space if it
/// can.
void drawText(int renderer, int x, int y, const std::string& text);
void drawText(int renderer, int x, int y, int line_width, int line_height, const std::string& text);

}  // namespace kouten::graphics3d
