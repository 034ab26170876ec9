#pragma once

// Graphics3DFramework: a window, a renderer, two lights, the mouse camera and the loop of frames.
//
//     void onStart(int renderer) { mountModel(newAxisModel(3, 3, 3), renderer); }
//     void onUpdate(int renderer) { rotViewY(renderer, 0.01); }
//
//     int main() { return runFramework({.onStart = onStart, .onUpdate = onUpdate}); }
//
// The settings may be made before the run as well as during it. For keys and the mouse, call
// setEventHandlers.

#include <functional>
#include <string>
#include <vector>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.

/// Each may be left empty.
struct FrameworkCallbacks {
    /// Once, when the window, the renderer and the lights exist.
    std::function<void(int renderer)> onStart = {};

    /// Each frame, before the scene is drawn.
    std::function<void(int renderer)> onUpdate = {};

    /// Each frame, after the scene is drawn and before it is shown; also once before any update.
    std::function<void(int renderer)> onPaint = {};

    /// Before the next frame, when the window's size or a margin has been set or changed.
    std::function<void(int renderer)> onResize = {};

    /// Once, after the last frame, unless the run ends in exitProgram or an error.
    std::function<void(int renderer)> onExit = {};
};

// NOLINTEND(readability-identifier-naming)

/// Runs until the window is closed or setMainLoopState(false). Returns the status given to
/// exitProgram, or 0. Whatever else a callback throws passes through.
int runFramework(const FrameworkCallbacks& callbacks);

/// The ids of what the framework has made.
int getRenderer();
int getGraphics();
int getWindow();
int getImageLabel();

/// The `arguments` of the RunOptions.
std::vector<std::string> getMainArgument();

/// 800 by 600 at first, without the window's frame.
void setWindowSize(int width, int height);
void setWindowSize(const std::vector<int>& size);
std::vector<int> getWindowSize();

/// At 0, 0, as it is at first, the desktop places the window.
void setWindowLocation(int x, int y);
void setWindowLocation(const std::vector<int>& location);
std::vector<int> getWindowLocation();

void setWindowTitle(const std::string& title);
std::string getWindowTitle();

/// Pixels between the picture and the window's edges; 0 at first.
/// Margins are light grey. Setting one, or the window's size, resizes the picture at once.
void setMarginTop(int pixels);
void setMarginBottom(int pixels);
void setMarginLeft(int pixels);
void setMarginRight(int pixels);
int getMarginTop();
int getMarginBottom();
int getMarginLeft();
int getMarginRight();

/// Opaque white at first.
void setBackgroundColor(int red, int green, int blue, int alpha);
void setBackgroundColor(const std::vector<int>& rgba);
std::vector<int> getBackgroundColor();

/// As for setGraphics3DMagnification.
void setMagnification(double magnification);
double getMagnification();

/// Toward the light: (1.2, 1.5, 1) at first.
void setDirectionalLightVector(double x, double y, double z);
void setDirectionalLightVector(const std::vector<double>& vector);
std::vector<double> getDirectionalLightVector();

/// Both are 0.5 at first.
void setDirectionalLightBrightness(double power);
void setAmbientLightBrightness(double power);
double getDirectionalLightBrightness();
double getAmbientLightBrightness();

/// Frames a second, 30 at first. Late frames are not made up for.
void setFrameRate(double rate);
double getFrameRate();

/// Limits on the wait between frames, in milliseconds. There are none at first.
void setAnimationWaitMin(int milliseconds);
void setAnimationWaitMax(int milliseconds);
int getAnimationWaitMin();
int getAnimationWaitMax();

/// Of the last frame, with its wait: as frames a second, and in milliseconds.
double getCurrentFrameRate();
int getLastFrameTime();

/// False pauses updating and drawing. Events are still handled.
void setAnimationState(bool is_running);
bool getAnimationState();

/// False ends the run after this frame.
void setMainLoopState(bool is_running);
bool getMainLoopState();

/// False leaves it to the program to call paintGraphics3D.
void setPaintGraphics3DState(bool is_automatic);
bool getPaintGraphics3DState();

/// The 2D layers, behind the scene and in front of it, which follow the picture's size. Each frame
/// they are wiped, so draw on them in onPaint; the scene and the front layer are then laid over the
/// back one. While that is on it has the background colour, and the scene has none. The front layer
/// needs the back one.
void setBackgroundRendererState(bool is_on);
void setForegroundRendererState(bool is_on);
bool getBackgroundRendererState();
bool getForegroundRendererState();

/// For the calls of graphics2d.h. Each is an error while the back layer is off.
int getBackgroundRenderer();
int getForegroundRenderer();

/// -1, a script's NULL, until the layer has been turned on.
int getBackgroundGraphics();
int getForegroundGraphics();

/// False leaves it to the program to wipe the layers, with paintGraphics2D.
/// As in the original, a back layer that is not wiped keeps trails of the scene.
void setPaintGraphics2DState(bool is_automatic);
bool getPaintGraphics2DState();

/// The two halves of a frame after its update: draw the scene and call onPaint; show the picture.
/// render draws even after setPaintGraphics3DState(false).
void render();
void paintWindow();

/// The original's `export`, which C++ keeps for itself: exportGraphics, once the current or the
/// next frame has been drawn. Its errors name `export`.
/// During a pause it saves the picture as it is, and at the end of the run it draws one more.
void exportFrame(const std::string& path, const std::string& format, double quality);

}  // namespace kouten::graphics3d
