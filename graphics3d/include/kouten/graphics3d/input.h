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

    KEY_SPACE = 10001, KEY_ENTER = 10002, KEY_SHIFT = 10003, KEY_CONTROL = 10004, KEY_ALT = 10005,
    KEY_TAB = 10006, KEY_ESCAPE = 10007, KEY_BACK_SPACE = 10008, KEY_DELETE = 10009,
    KEY_INSERT = 10010, KEY_HOME = 10011, KEY_END = 10012, KEY_PAGE_UP = 10013,
    KEY_PAGE_DOWN = 10014, KEY_COMMA = 10015, KEY_PERIOD = 10016, KEY_MINUS = 10017,
    KEY_EQUALS = 10018, KEY_SLASH = 10019, KEY_OPEN_BRACKET = 10020, KEY_CLOSE_BRACKET = 10021,

    KEY_A = 11001, KEY_B = 11002, KEY_C = 11003, KEY_D = 11004, KEY_E = 11005, KEY_F = 11006,
    KEY_G = 11007, KEY_H = 11008, KEY_I = 11009, KEY_J = 11010, KEY_K = 11011, KEY_L = 11012,
    KEY_M = 11013, KEY_N = 11014, KEY_O = 11015, KEY_P = 11016, KEY_Q = 11017, KEY_R = 11018,
    KEY_S = 11019, KEY_T = 11020, KEY_U = 11021, KEY_V = 11022, KEY_W = 11023, KEY_X = 11024,
    KEY_Y = 11025, KEY_Z = 11026,

    KEY_0 = 12000, KEY_1 = 12001, KEY_2 = 12002, KEY_3 = 12003, KEY_4 = 12004, KEY_5 = 12005,
    KEY_6 = 12006, KEY_7 = 12007, KEY_8 = 12008, KEY_9 = 12009,

    KEY_UP = 13001, KEY_DOWN = 13002, KEY_RIGHT = 13003, KEY_LEFT = 13004,

    KEY_F1 = 14001, KEY_F2 = 14002, KEY_F3 = 14003, KEY_F4 = 14004, KEY_F5 = 14005, KEY_F6 = 14006,
    KEY_F7 = 14007, KEY_F8 = 14008, KEY_F9 = 14009, KEY_F10 = 14010, KEY_F11 = 14011,
    KEY_F12 = 14012,
    // clang-format on
};

/// Each may be left empty. They are called from paintComponent, sleep and the framework's loop,
/// never from inside one another, and what they throw passes through those calls.
struct EventHandlers {
    /// A key that is held goes down again and again. Each key is told of as a constant, and as a
    /// label: the constant's name without "KEY_".
    std::function<void(int window, int key)> onKeyDown = {};
    std::function<void(int window, const std::string& label)> onKeyDownLabel = {};
    std::function<void(int window, int key)> onKeyUp = {};
    std::function<void(int window, const std::string& label)> onKeyUpLabel = {};

    /// The component is the label under the pointer, or else the window, and stays the same while
    /// a button is held. Pixels count from its top left.
    std::function<void(int component, int x, int y, int button)> onMouseDown = {};
    std::function<void(int component, int x, int y, int button)> onMouseUp = {};
    std::function<void(int component, int x, int y, int button, int count)> onMouseClick = {};
    std::function<void(int component, int x, int y, int button)> onMouseDrag = {};
    std::function<void(int component, int x, int y)> onMouseMove = {};

    /// A notch away from the user is -1.
    std::function<void(int component, int amount)> onMouseScroll = {};

    std::function<void(int window)> onWindowOpen = {};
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
