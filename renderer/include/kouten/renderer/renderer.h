#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

namespace kouten {

class Window;

/// The most pixels along either side of a frame. Antialiasing takes about 40 bytes a pixel.
inline constexpr int kMaxFrameSide = 8192;

/// Throws Error unless each side is from 1 to kMaxFrameSide.
void checkFrameSize(PixelSize size);

/// The TrueType file that labels are set in: fontconfig's best sans-serif font, and one with
/// Japanese if there is one. The environment variable KOUTEN_FONT names another.
std::optional<std::filesystem::path> findFont();

/// Draws over a finished frame with OpenGL calls of its own. It finds the context current, and the
/// frame's buffer and viewport set; it must put back any other state that it changes. The context
/// stays current until this thread makes, uses or destroys another Renderer or Window.
using Overlay = std::function<void()>;

/// Draws frames, antialiased, with OpenGL 3.3. Use it from the thread that made it.
///
///     Renderer renderer;
///     renderer.draw(frame, {640, 480});
///     const Image picture = renderer.capture();
class Renderer {
public:
    /// Draws off screen, and needs no display. Throws Error if no EGL driver offers OpenGL 3.3.
    Renderer();

    /// Draws in a window, which must outlive it. Window::present shows each frame.
    explicit Renderer(Window& window);

    ~Renderer();

    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Throws Error for a side that is not from 1 to kMaxFrameSide, a camera or a light without a
    /// direction, more than kMaxLights lights, a mesh with a bad index, and a lack of memory.
    void draw(const Frame& frame, PixelSize size, const Overlay& overlay = {});

    /// Replaces the last frame's overlay, without drawing its scene again.
    /// Throws Error if there is no frame.
    void redrawOverlay(const Overlay& overlay);

    /// The frame that was drawn last, with its overlay. Throws Error if there is none.
    Image capture();

    /// What went wrong since the last call without stopping a frame. A texture that cannot be read
    /// is told of once, and its material is drawn plain.
    std::vector<std::string> takeWarnings();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kouten
