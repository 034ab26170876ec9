#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <glm/ext/vector_int2.hpp>

#include <kouten/renderer/events.h>

#include "renderer/src/canvas.h"

namespace kouten::graphics3d {

using kouten::detail::Canvas;
using kouten::detail::Font;
using kouten::detail::PixelBox;
using kouten::detail::TextStyle;

/// Of a window, where nothing covers it.
inline constexpr Pixel kWindowGrey{238, 238, 238, 255};

/// All that a widget shows, but for its place and size.
struct Widget {
    enum class Type : std::uint8_t { TextLabel, GridPanel, Button, CheckBox, Slider, TextField };

    Type type = Type::TextLabel;

    /// UTF-8. A panel's is its title.
    std::string text = {};
    int font_size = 13;

    /// A slider's. A check box has 0 or 1.
    double value = 0;
    double min = 0;
    double max = 1;
    bool is_whole = false;

    int rows = 0;
    int columns = 0;

    bool is_pressed = false;

    /// While a text field takes the keys: the offset in bytes at which typing goes.
    bool has_focus = false;
    std::size_t caret = 0;

    /// Whether it keeps the mouse from the program's handlers.
    bool takesMouse() const { return type >= Type::Button; }

    void setValue(double wanted);
    void setText(const std::string& utf8);

    bool operator==(const Widget&) const = default;
};

// In widget_look.cpp. Places count from the widget's corner.

void drawWidget(const Widget& widget, const glm::ivec2& size, const Font* font, Canvas canvas);

/// What a panel leaves for its children.
PixelBox interiorOf(const Widget& panel, const glm::ivec2& size);

/// The value for which a slider's knob is at `x`.
double sliderValueAt(const Widget& slider, int width, int x);

/// The gap between a text field's characters that is nearest to `x`.
std::size_t caretAt(const Widget& field, int width, const Font* font, int x);

// In widget.cpp.

/// Control characters are left out.
void typeInto(Widget& field, const std::string& utf8);

/// Moves the caret or deletes, if the key is one that does.
void editWithKey(Widget& field, Key key);

}  // namespace kouten::graphics3d
