#pragma once

// A renderer holds a tree of coordinate systems and a camera, and draws what is mounted there.

#include <vector>

namespace kouten::graphics3d {

/// Draws into `graphics`. It has no lights, a clear background, and a camera at (0, 0, 10).
/// The picture takes this size and is wiped, as it is by setGraphics3DSize with a new size.
int newGraphics3DRenderer(int width, int height, int graphics);

/// Its world and view systems go with it. What was mounted on them lives on.
void deleteGraphics3DRenderer(int renderer);

/// Records one frame. OpenGL draws it only when a window, a file or getGraphicsPixel needs it.
void paintGraphics3D(int renderer);

/// Wipes the picture to the background. Each flag also demounts all things of that kind.
void clearGraphics3D(int renderer, bool shapes, bool lights, bool coordinates);

/// The background.
void setGraphics3DColor(int renderer, int red, int green, int blue, int alpha);
void setGraphics3DColor(int renderer, const std::vector<int>& rgba);

/// In pixels, from 1 to 8192.
void setGraphics3DSize(int renderer, int width, int height);

/// Lets the mouse steer the camera when it is over a window or a label.
/// A left drag across the picture's shorter side is half a turn, a right drag slides the picture,
/// and a notch of the wheel multiplies the magnification by 1.1.
void setGraphics3DDefaultEventHandler(int renderer, int component);

}  // namespace kouten::graphics3d
