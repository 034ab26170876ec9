#pragma once

// The keyboard, the mouse, and what happens to windows.

#include <functional>
#include <string>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
enum : int {
    // clang-format off
    // Buttons, and the counts of a click.
    MOUSE_LEFT = 10001, MOUSE_MIDDLE = 10002, MOUSE_RIGHT = 10003,
    MOUSE_SINGLE = 1, MOUSE_DOUBLE = 2,

    KEY_SPACE = 10001, KEY_ENTER = 10002, KEY_SHIFT = 10003, KEY_ALT = 10004, KEY_AT = 10005,
    KEY_TAB = 10006, KEY_CONTROL = 10007, KEY_BACK_SPACE = 10008,

    KEY_A = 11001, KEY_B = 11002, KEY_C = 11003, KEY_D = 11004, KEY_E = 11005, KEY_F = 11006,
    KEY_G = 11007, KEY_H = 11008, KEY_I = 11009, KEY_J = 11010, KEY_K = 11011, KEY_L = 11012,
    KEY_M = 11013, KEY_N = 11014, KEY_O = 11015, KEY_P = 11016, KEY_Q = 11017, KEY_R = 11018,
    KEY_S = 11019, KEY_T = 11020, KEY_U = 11021, KEY_V = 11022, KEY_W = 11023, KEY_X = 11024,
    KEY_Y = 11025, KEY_Z = 11026,

    KEY_0 = 12000, KEY_1 = 12001, KEY_2 = 12002, KEY_3 = 12003, KEY_4 = 12004, KEY_5 = 12005,
    KEY_6 = 12006, KEY_7 = 12007, KEY_8 = 12008, KEY_9 = 12009,

    KEY_NUMPAD0 = 12100, KEY_NUMPAD1 = 12101, KEY_NUMPAD2 = 12102, KEY_NUMPAD3 = 12103,
    KEY_NUMPAD4 = 12104, KEY_NUMPAD5 = 12105, KEY_NUMPAD6 = 12106, KEY_NUMPAD7 = 12107,
    KEY_NUMPAD8 = 12108, KEY_NUMPAD9 = 12109,

    KEY_UP = 13001, KEY_DOWN = 13002, KEY_RIGHT = 13003, KEY_LEFT = 13004,

    KEY_INSERT = 14001, KEY_HOME = 14002, KEY_DELETE = 14003, KEY_END = 14004, KEY_PAGE_UP = 14005,
    KEY_PAGE_DOWN = 14006, KEY_CAPS_LOCK = 14007,

    KEY_BACK_SLASH = 15001, KEY_SLASH = 15002, KEY_MINUS = 15003, KEY_PLUS = 15004,
    KEY_NUMBER = 15005, KEY_SEMICOLON = 15006, KEY_COLON = 15007, KEY_COMMA = 15008,
    KEY_PERIOD = 15009, KEY_UNDERSCORE = 15010, KEY_EXCLAMATION = 15011, KEY_EQUALS = 15012,
    KEY_DOLLAR = 15013, KEY_CIRCUMFLEX = 15014, KEY_LEFT_SQUARE_BRACKET = 15015,
    KEY_RIGHT_SQUARE_BRACKET = 15016, KEY_LEFT_PARENTHESIS = 15018, KEY_RIGHT_PARENTHESIS = 15017,
    KEY_SEPARATOR = 15021, KEY_ADD = 15022, KEY_SUBTRACT = 15023, KEY_DIVIDE = 15024,
    KEY_MULTIPLY = 15025,

    KEY_F1 = 16001, KEY_F2 = 16002, KEY_F3 = 16003, KEY_F4 = 16004, KEY_F5 = 16005, KEY_F6 = 16006,
    KEY_F7 = 16007, KEY_F8 = 16008, KEY_F9 = 16009, KEY_F10 = 16010, KEY_F11 = 16011,
    KEY_F12 = 16012, KEY_F13 = 16013, KEY_F14 = 16014, KEY_F15 = 16015, KEY_F16 = 16016,
    KEY_F17 = 16017, KEY_F18 = 16018, KEY_F19 = 16019, KEY_F20 = 16020,

    // Kouten's own: the original has no constant for it.
    KEY_ESCAPE = 10009,
    // clang-format on
};

/// Each may be left empty. They are called from paintComponent, sleep and the framework's loop,
/// never from inside one another, and what they throw passes through those calls.
struct EventHandlers {
    /// A key that is held goes down again and again. Each key is told of as a constant, and as a
    /// label: the constant's name without "KEY_". A text field that has been clicked keeps the
    /// keys that go down, but for Enter, and stands in for the window.
    std::function<void(int window, int key)> onKeyDown = {};
    std::function<void(int window, const std::string& label)> onKeyDownLabel = {};
    std::function<void(int window, int key)> onKeyUp = {};
    std::function<void(int window, const std::string& label)> onKeyUpLabel = {};

    /// The component is the one under the pointer, or else the window, and stays the same while
    /// a button is held. A widget that the mouse works keeps it to itself. Pixels count from its
    /// top left.
    std::function<void(int component, int x, int y, int button)> onMouseDown = {};
    std::function<void(int component, int x, int y, int button)> onMouseUp = {};
    std::function<void(int component, int x, int y, int button, int count)> onMouseClick = {};
    std::function<void(int component, int x, int y, int button)> onMouseDrag = {};
    std::function<void(int component, int x, int y)> onMouseMove = {};

    /// A notch away from the user is -1.
    std::function<void(int component, int amount)> onMouseScroll = {};

    std::function<void(int button, const std::string& text)> onButtonClick = {};
    std::function<void(int check_box, bool is_on)> onCheckBoxClick = {};

    /// A slider calls the one for its own kind of number, or the other if that one is empty.
    std::function<void(int slider, double value)> onSliderMove = {};
    std::function<void(int slider, int value)> onSliderMoveInt = {};

    std::function<void(int window)> onWindowOpen = {};
    /// Without this, closing the last window ends the program. With it, the program goes on, but is
    /// ended after 300 more calls of paintComponent.
    std::function<void(int window)> onWindowClose = {};
    std::function<void(int window)> onWindowShow = {};
    std::function<void(int window)> onWindowHide = {};
    std::function<void(int window, int x, int y)> onWindowMove = {};
    std::function<void(int window, int width, int height)> onWindowResize = {};
};

// NOLINTEND(readability-identifier-naming)

/// Replaces the handlers of all windows.
void setEventHandlers(EventHandlers handlers);

}  // namespace kouten::graphics3d
