#pragma once

// What the id of a GUI component stands for.

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/renderer/renderer.h>
#include <kouten/renderer/window.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/gui/clock.h"
#include "graphics3d/src/gui/window_contents.h"

namespace kouten::graphics3d {

/// An image label or a widget, unless it is a WindowObject.
struct ComponentObject : Object {
    static constexpr Kind kKind = Kind::Component;

    PixelPoint location{0};
    PixelSize size;
    bool is_visible = true;

    /// A label's picture, and the renderer whose camera the mouse moves here. Each is 0 for none,
    /// and may have been deleted since.
    int graphics = 0;
    int steered_renderer = 0;

    std::optional<Widget> widget;

    /// The live window or panel that it is mounted on, or 0.
    int parent = 0;

    /// All are live. Later ones lie on top.
    std::vector<int> children;
};

/// A real window.
class Screen {
public:
    Screen(const std::string& title, PixelSize size, const WindowOptions& options)
        : window_(title, size, options) {}

    Window& window() { return window_; }

    Renderer& renderer() { return renderer_ ? *renderer_ : renderer_.emplace(window_); }

private:
    Window window_;
    std::optional<Renderer> renderer_;
};

/// What the mouse has been doing in a window.
struct Pointer {
    PixelPoint position{0};

    /// While a button is held: the first that was, where, and on which component.
    std::optional<Button> held;
    PixelPoint pressed_at{0};
    int grabbed = 0;
    bool has_dragged = false;

    /// The last click, if another could make it a double one.
    struct Click {
        Button button = Button::Left;
        PixelPoint position{0};
        Clock::Duration time{0};
    };

    std::optional<Click> last_click;

    /// The part of a notch that a touchpad has scrolled, and that has not been told.
    double scrolled = 0;
};

struct WindowObject : ComponentObject {
    PixelSize toRealPixels(PixelSize own) const {
        const auto real = [&](int side) {
            return std::clamp(static_cast<int>(std::lround(side * density)), 1, kMaxFrameSide);
        };
        return {real(own.width), real(own.height)};
    }

    std::string title;

    /// The text field that was last clicked, or 0. It may have been deleted or hidden since.
    int focus = 0;

    /// The real pixels to one of the program's, which are the desktop's units.
    double density = 1;

    bool has_opened = false;
    bool is_closed = false;
    bool is_iconified = false;

    /// Whether it is on the desktop, or would be in a run that had one.
    bool is_showing = false;

    /// Null unless it is on a real desktop.
    std::unique_ptr<Screen> screen;

    WindowContents shown;
    Pointer pointer;
};

/// Null for another component, or if the id names no live component.
inline WindowObject* findWindow(const ObjectTable& objects, int id) {
    return dynamic_cast<WindowObject*>(objects.find<ComponentObject>(id));
}

/// Each fails unless the id names that sort of component.
WindowObject& windowOf(const Call& call, int id);
ComponentObject& labelOf(const Call& call, int id);
Widget& widgetOf(const Call& call, int id);

PixelPoint placeOnDesktop(int x, int y);

/// Fails unless each side is from 0 to kMaxFrameSide.
PixelSize widgetSize(const Call& call, int width, int height);

/// Gives a size that the program asks for, or the one that stands in for it in this run. Fails
/// unless each side is from 1 to kMaxFrameSide.
PixelSize grantSize(const Call& call, int width, int height);

}  // namespace kouten::graphics3d
