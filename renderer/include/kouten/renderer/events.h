#pragma once

// What happens to a window. Positions are in pixels of its picture, from the top left corner.

#include <variant>

#include <kouten/core/geometry.h>
#include <kouten/renderer/frame.h>

namespace kouten {

enum class Button { Left, Right, Middle };

struct ButtonEvent {
    Button button = Button::Left;
    bool pressed = false;
    Vec2 position{0};
    bool shift = false;
};

struct MoveEvent {
    Vec2 position{0};
};

struct ScrollEvent {
    /// Notches of the wheel, positive away from the user. A touchpad gives fractions.
    double notches = 0;
    Vec2 position{0};
};

enum class Key { Other, Enter, Escape, Space };

/// A key that is held down does not repeat.
struct KeyEvent {
    Key key = Key::Other;
    bool pressed = false;
};

/// The picture must be drawn again, at this size. The size is zero while nothing can be seen.
struct RedrawEvent {
    PixelSize size;
};

/// The user asked for the window to close.
struct CloseEvent {};

using Event = std::variant<ButtonEvent, MoveEvent, ScrollEvent, KeyEvent, RedrawEvent, CloseEvent>;

}  // namespace kouten
