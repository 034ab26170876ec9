#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <kouten/renderer/events.h>
#include <kouten/renderer/frame.h>

namespace kouten {

namespace detail {
class Context;
class WindowContext;
}  // namespace detail

/// A window on the desktop, for a Renderer to draw in. Use it from the main thread only.
class Window {
public:
    /// The size grows to suit a dense screen.
    /// Throws Error if there is no display, or it lacks OpenGL 3.3.
    Window(const std::string& title, PixelSize size);
    ~Window();

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Of its picture.
    PixelSize size() const;

    void setTitle(const std::string& title);

    /// What has happened since the last call. If nothing has, it sleeps until something does or
    /// the time is up; it may also wake early with nothing to tell.
    std::vector<Event> waitForEvents(double seconds = std::numeric_limits<double>::infinity());

    /// Shows what was drawn last, in step with the screen.
    void present();

    /// For the library's own use.
    detail::Context& context();

private:
    std::unique_ptr<detail::WindowContext> context_;
};

}  // namespace kouten
