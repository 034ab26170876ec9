#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/core/image.h>
#include <kouten/renderer/events.h>
#include <kouten/renderer/frame.h>

namespace kouten {

namespace detail {
class Context;
class WindowContext;
}  // namespace detail

struct WindowOptions {
    /// Whether its first size is multiplied by the screen's content scale.
    bool grows_on_dense_screens = true;

    /// Where its picture starts on the desktop. Without it, the desktop chooses.
    std::optional<Vec2> position = {};
};

/// A window on the desktop, for a Renderer to draw in. But for `wake`, use it from the main thread.
class Window {
public:
    /// Throws Error if there is no display or it lacks OpenGL 3.3, and as checkFrameSize does.
    /// Its first events include a RedrawEvent.
    Window(const std::string& title, PixelSize size, const WindowOptions& options = {});
    ~Window();

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Of its picture.
    PixelSize size() const;

    /// The desktop may refuse; a RedrawEvent tells the outcome. Throws as checkFrameSize does.
    void setSize(PixelSize size);

    /// Of its picture's top left corner, on the desktop.
    Vec2 position() const;
    void setPosition(const Vec2& position);

    /// How much larger text and lines should be on its screen: 1 on a plain one, 2 on a dense one.
    float contentScale() const;

    /// Its picture's pixels to one of the desktop's own units, in which its first size is given: 2
    /// on a dense Wayland screen, and always 1 under X11.
    double pixelsPerUnit() const;

    void setTitle(const std::string& title);

    /// In UTF-8. It reads as empty if it holds no text.
    std::string clipboard() const;
    void setClipboard(const std::string& text);

    /// What has happened since the last call. If nothing has, it sleeps until something does or
    /// the time is up; it may also wake early with nothing to tell.
    std::vector<Event> waitForEvents(double seconds = std::numeric_limits<double>::infinity());

    /// Ends the present wait for events, or else the next. Any thread may call it.
    void wake();

    /// Shows what was drawn last, in step with the screen.
    void present();

    /// Shows an image, pixel for pixel, with its top left corner at `offset`. The background lies
    /// round it and behind it. This needs no Renderer.
    void present(const Image& image, const Vec2& offset = Vec2(0),
                 const Color& background = Color(1));

private:
    friend class Renderer;

    detail::Context& context();

    std::unique_ptr<detail::WindowContext> context_;
};

}  // namespace kouten
