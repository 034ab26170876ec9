#include "graphics3d/src/gui/key_names.h"

#include <map>

#include <kouten/graphics3d/input.h>

namespace kouten::graphics3d {
namespace {

std::map<Key, KeyName> listKeyNames() {
    std::map<Key, KeyName> names{
        {Key::Space, {"SPACE", KEY_SPACE}},
        {Key::Enter, {"ENTER", KEY_ENTER}},
        {Key::Shift, {"SHIFT", KEY_SHIFT}},
        {Key::Control, {"CONTROL", KEY_CONTROL}},
        {Key::Alt, {"ALT", KEY_ALT}},
        {Key::Tab, {"TAB", KEY_TAB}},
        {Key::Escape, {"ESCAPE", KEY_ESCAPE}},
        {Key::Backspace, {"BACK_SPACE", KEY_BACK_SPACE}},
        {Key::Delete, {"DELETE", KEY_DELETE}},
        {Key::Insert, {"INSERT", KEY_INSERT}},
        {Key::Home, {"HOME", KEY_HOME}},
        {Key::End, {"END", KEY_END}},
        {Key::PageUp, {"PAGE_UP", KEY_PAGE_UP}},
        {Key::PageDown, {"PAGE_DOWN", KEY_PAGE_DOWN}},
        {Key::Comma, {"COMMA", KEY_COMMA}},
        {Key::Period, {"PERIOD", KEY_PERIOD}},
        {Key::Minus, {"MINUS", KEY_MINUS}},
        {Key::Equal, {"EQUALS", KEY_EQUALS}},
        {Key::Slash, {"SLASH", KEY_SLASH}},
        {Key::LeftBracket, {"LEFT_SQUARE_BRACKET", KEY_LEFT_SQUARE_BRACKET}},
        {Key::RightBracket, {"RIGHT_SQUARE_BRACKET", KEY_RIGHT_SQUARE_BRACKET}},
        {Key::LeftParenthesis, {"LEFT_PARENTHESIS", KEY_LEFT_PARENTHESIS}},
        {Key::RightParenthesis, {"RIGHT_PARENTHESIS", KEY_RIGHT_PARENTHESIS}},
        {Key::Semicolon, {"SEMICOLON", KEY_SEMICOLON}},
        {Key::Colon, {"COLON", KEY_COLON}},
        {Key::Backslash, {"BACK_SLASH", KEY_BACK_SLASH}},
        {Key::Plus, {"PLUS", KEY_PLUS}},
        {Key::Asterisk, {"MULTIPLY", KEY_MULTIPLY}},
        {Key::Hash, {"NUMBER", KEY_NUMBER}},
        {Key::At, {"AT", KEY_AT}},
        {Key::Underscore, {"UNDERSCORE", KEY_UNDERSCORE}},
        {Key::Exclamation, {"EXCLAMATION", KEY_EXCLAMATION}},
        {Key::Dollar, {"DOLLAR", KEY_DOLLAR}},
        {Key::Circumflex, {"CIRCUMFLEX", KEY_CIRCUMFLEX}},
        {Key::CapsLock, {"CAPS_LOCK", KEY_CAPS_LOCK}},
        {Key::Up, {"UP", KEY_UP}},
        {Key::Down, {"DOWN", KEY_DOWN}},
        {Key::Right, {"RIGHT", KEY_RIGHT}},
        {Key::Left, {"LEFT", KEY_LEFT}},
    };
    const auto add_run = [&](Key first, int first_constant, int last_constant) {
        for (int constant = first_constant; constant <= last_constant; ++constant) {
            const auto key = static_cast<Key>(static_cast<int>(first) + constant - first_constant);
            names[key] = {std::string(nameOf(key)), constant};
        }
    };
    add_run(Key::A, KEY_A, KEY_Z);
    add_run(Key::Digit0, KEY_0, KEY_9);
    add_run(Key::F1, KEY_F1, KEY_F20);
    return names;
}

/// Those that differ from the same key elsewhere.
std::map<Key, KeyName> listKeypadNames() {
    std::map<Key, KeyName> names{
        {Key::Plus, {"ADD", KEY_ADD}},
        {Key::Minus, {"SUBTRACT", KEY_SUBTRACT}},
        {Key::Slash, {"DIVIDE", KEY_DIVIDE}},
        {Key::Comma, {"SEPARATOR", KEY_SEPARATOR}},
    };
    for (int digit = 0; digit < 10; ++digit) {
        names[static_cast<Key>(static_cast<int>(Key::Digit0) + digit)] = {
            "NUMPAD" + std::to_string(digit), KEY_NUMPAD0 + digit};
    }
    return names;
}

}  // namespace

std::optional<KeyName> findKeyName(const KeyEvent& event) {
    static const std::map<Key, KeyName> main_names = listKeyNames();
    static const std::map<Key, KeyName> keypad_names = listKeypadNames();
    const std::map<Key, KeyName>& names =
        event.is_on_keypad && keypad_names.contains(event.key) ? keypad_names : main_names;
    const auto found = names.find(event.key);
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace kouten::graphics3d
