#include "graphics3d/src/gui/widget.h"

#include <algorithm>
#include <cmath>

#include "core/src/text/text.h"

namespace kouten::graphics3d {

void Widget::setValue(double wanted) {
    value = std::clamp(is_whole ? std::round(wanted) : wanted, min, max);
}

void Widget::setText(const std::string& utf8) {
    if (const std::string valid = toUtf8(utf8); valid != text) {
        text = valid;
        caret = text.size();
    }
}

void typeInto(Widget& field, const std::string& utf8) {
    std::string typed = toUtf8(utf8);
    std::erase_if(typed, [](unsigned char byte) { return byte < ' '; });
    field.text.insert(field.caret, typed);
    field.caret += typed.size();
}

void editWithKey(Widget& field, Key key) {
    std::string& text = field.text;
    std::size_t before = std::max<std::size_t>(field.caret, 1) - 1;
    while (before > 0 && !startsCharacter(text[before])) {
        --before;
    }
    const std::size_t after =
        field.caret == text.size()
            ? field.caret
            : field.caret + firstCharacter(std::string_view(text).substr(field.caret)).size();

    switch (key) {
        case Key::Backspace:
            text.erase(before, field.caret - before);
            field.caret = before;
            break;
        case Key::Delete:
            text.erase(field.caret, after - field.caret);
            break;
        case Key::Left:
        case Key::Right:
            field.caret = key == Key::Left ? before : after;
            break;
        case Key::Home:
        case Key::End:
            field.caret = key == Key::Home ? 0 : text.size();
            break;
        default:
            break;
    }
}

}  // namespace kouten::graphics3d
