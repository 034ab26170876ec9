#pragma once

// What happens to a window. Positions are in pixels of its picture, from the top left corner.

#include <filesystem>
#include <string_view>
#include <variant>
#include <vector>

#include <kouten/core/geometry.h>
#include <kouten/renderer/frame.h>

namespace kouten {

enum class Button { Left, Right, Middle };

struct ButtonEvent {
    Button button = Button::Left;
    bool pressed = false;
    Vec2 position{0};
    bool shift = false;
    bool control = false;
};

struct PointerMoveEvent {
    Vec2 position{0};
};

struct ScrollEvent {
    /// Notches of the wheel, positive away from the user. A touchpad gives fractions.
    double notches = 0;
    Vec2 position{0};
};

/// Letters, digits and punctuation are named by what they type in the user's layout. Letters,
/// digits and function keys run in order. The keypad's keys are the same as the others.
enum class Key {
    // clang-format off
    Other,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20,
    Up, Down, Left, Right, PageUp, PageDown, Home, End,
    Enter, Escape, Space, Tab, Backspace, Delete, Insert,
    Shift, Control, Alt, CapsLock,
    Comma, Period, Minus, Equal, Slash, LeftBracket, RightBracket, Semicolon, Backslash,
    Colon, Plus, Asterisk, Hash, At, Underscore, Exclamation, Dollar, Circumflex,
    LeftParenthesis, RightParenthesis,
    // clang-format on
};

/// As it is printed on the key: "A", "7", "F1", "Up", "Esc", ",". Empty for Key::Other.
std::string_view nameOf(Key key);

struct KeyEvent {
    Key key = Key::Other;
    bool pressed = false;

    /// Whether the key was already down, and this press is the keyboard repeating it.
    bool is_repeat = false;

    bool shift = false;
    bool control = false;
    bool is_on_keypad = false;
};

/// A character was typed, as the keyboard's layout or an input method made it.
struct TextEvent {
    char32_t character = 0;
};

/// Files were dropped on the window.
struct DropEvent {
    std::vector<std::filesystem::path> paths;
};

/// The window was moved. The position is of its picture, on the desktop.
struct WindowMoveEvent {
    Vec2 position{0};
};

/// The picture must be drawn again, at this size. The size is zero while nothing can be seen.
struct RedrawEvent {
    PixelSize size;
};

/// The user asked for the window to close.
struct CloseEvent {};

using Event = std::variant<ButtonEvent, PointerMoveEvent, ScrollEvent, KeyEvent, TextEvent,
                           DropEvent, WindowMoveEvent, RedrawEvent, CloseEvent>;

}  // namespace kouten
