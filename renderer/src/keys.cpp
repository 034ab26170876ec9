#include "renderer/src/keys.h"

#include <algorithm>
#include <array>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace kouten {
namespace {

struct NamedKey {
    Key key;
    std::string_view name;

    /// As GLFW knows it. Keys that type something are known by that instead.
    int code = 0;
    int other_code = 0;
};

/// All keys but the letters, the digits and the function keys.
constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {Key::Up, "Up", GLFW_KEY_UP},
    {Key::Down, "Down", GLFW_KEY_DOWN},
    {Key::Left, "Left", GLFW_KEY_LEFT},
    {Key::Right, "Right", GLFW_KEY_RIGHT},
    {Key::PageUp, "Page Up", GLFW_KEY_PAGE_UP},
    {Key::PageDown, "Page Down", GLFW_KEY_PAGE_DOWN},
    {Key::Home, "Home", GLFW_KEY_HOME},
    {Key::End, "End", GLFW_KEY_END},
    {Key::Enter, "Enter", GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER},
    {Key::Escape, "Esc", GLFW_KEY_ESCAPE},
    {Key::Space, "Space", GLFW_KEY_SPACE},
    {Key::Tab, "Tab", GLFW_KEY_TAB},
    {Key::Backspace, "Backspace", GLFW_KEY_BACKSPACE},
    {Key::Delete, "Delete", GLFW_KEY_DELETE},
    {Key::Insert, "Insert", GLFW_KEY_INSERT},
    {Key::Shift, "Shift", GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT},
    {Key::Control, "Ctrl", GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL},
    {Key::Alt, "Alt", GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT},
    {Key::CapsLock, "Caps Lock", GLFW_KEY_CAPS_LOCK},
    {Key::Comma, ","},
    {Key::Period, "."},
    {Key::Minus, "-"},
    {Key::Equal, "="},
    {Key::Slash, "/"},
    {Key::LeftBracket, "["},
    {Key::RightBracket, "]"},
    {Key::Semicolon, ";"},
    {Key::Backslash, "\\"},
    {Key::Colon, ":"},
    {Key::Plus, "+"},
    {Key::Asterisk, "*"},
    {Key::Hash, "#"},
    {Key::At, "@"},
    {Key::Underscore, "_"},
    {Key::Exclamation, "!"},
    {Key::Dollar, "$"},
    {Key::Circumflex, "^"},
    {Key::LeftParenthesis, "("},
    {Key::RightParenthesis, ")"},
});

Key keyAfter(Key first, int steps) {
    return static_cast<Key>(static_cast<int>(first) + steps);
}

std::size_t stepsFrom(Key first, Key key) {
    return static_cast<std::size_t>(key) - static_cast<std::size_t>(first);
}

}  // namespace

std::string_view nameOf(Key key) {
    constexpr std::string_view kLettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    constexpr std::array<std::string_view, 20> kFunctionKeys = {
        "F1",  "F2",  "F3",  "F4",  "F5",  "F6",  "F7",  "F8",  "F9",  "F10",
        "F11", "F12", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20"};
    if (key >= Key::A && key <= Key::Digit9) {
        return kLettersAndDigits.substr(stepsFrom(Key::A, key), 1);
    }
    if (key >= Key::F1 && key <= Key::F20) {
        return kFunctionKeys[stepsFrom(Key::F1, key)];
    }
    const auto* named = std::ranges::find(kNamedKeys, key, &NamedKey::key);
    return named != kNamedKeys.end() ? named->name : "";
}

Key detail::keyOf(int glfw_key, std::string_view typed) {
    // Every layout has its digits in the same place, though some need Shift for them.
    if (glfw_key >= GLFW_KEY_0 && glfw_key <= GLFW_KEY_9) {
        return keyAfter(Key::Digit0, glfw_key - GLFW_KEY_0);
    }
    if (glfw_key >= GLFW_KEY_KP_0 && glfw_key <= GLFW_KEY_KP_9) {
        return keyAfter(Key::Digit0, glfw_key - GLFW_KEY_KP_0);
    }
    if (glfw_key >= GLFW_KEY_F1 && glfw_key <= GLFW_KEY_F20) {
        return keyAfter(Key::F1, glfw_key - GLFW_KEY_F1);
    }

    // Keyboards for other scripts have the Latin letters printed in their usual places.
    if (typed.size() != 1 && glfw_key >= GLFW_KEY_A && glfw_key <= GLFW_KEY_Z) {
        return keyAfter(Key::A, glfw_key - GLFW_KEY_A);
    }
    if (typed.size() == 1 && typed[0] >= 'a' && typed[0] <= 'z') {
        return keyAfter(Key::A, typed[0] - 'a');
    }

    const auto* named = std::ranges::find_if(kNamedKeys, [&](const NamedKey& entry) {
        return entry.name == typed || entry.code == glfw_key || entry.other_code == glfw_key;
    });
    return named != kNamedKeys.end() ? named->key : Key::Other;
}

Key detail::keyOfTyping(Key pressed, char32_t character, bool shift) {
    const auto* named = std::ranges::find_if(kNamedKeys, [&](const NamedKey& entry) {
        return entry.name.size() == 1 && static_cast<char32_t>(entry.name[0]) == character;
    });

    // Up to the backslash, they need no Shift in the United States. So there Shift and 1 stays 1.
    const bool is_named = named != kNamedKeys.end() && (!shift || named->key <= Key::Backslash);
    return is_named ? named->key : pressed;
}

}  // namespace kouten
