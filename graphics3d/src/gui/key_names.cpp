#include "graphics3d/src/gui/key_names.h"

#include <map>

#include <kouten/graphics3d/input.h>

#include "graphics3d/src/gui/input_constants.h"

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
        {Key::LeftBracket, {"OPEN_BRACKET", KEY_OPEN_BRACKET}},
        {Key::RightBracket, {"CLOSE_BRACKET", KEY_CLOSE_BRACKET}},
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
    add_run(Key::F1, KEY_F1, KEY_F12);
    return names;
}

}  // namespace

std::optional<KeyName> findKeyName(Key key) {
    static const std::map<Key, KeyName> names = listKeyNames();
    const auto found = names.find(key);
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::pair<std::string, int>> inputConstants() {
    std::vector<std::pair<std::string, int>> constants{{"MOUSE_LEFT", MOUSE_LEFT},
                                                       {"MOUSE_MIDDLE", MOUSE_MIDDLE},
                                                       {"MOUSE_RIGHT", MOUSE_RIGHT},
                                                       {"MOUSE_SINGLE", MOUSE_SINGLE},
                                                       {"MOUSE_DOUBLE", MOUSE_DOUBLE}};
    for (const auto& [key, name] : listKeyNames()) {
        constants.emplace_back("KEY_" + name.label, name.constant);
    }
    return constants;
}

}  // namespace kouten::graphics3d
