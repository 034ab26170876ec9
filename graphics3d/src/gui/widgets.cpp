#include <kouten/graphics3d/widgets.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "graphics3d/src/gui/layout.h"

namespace kouten::graphics3d {
namespace {

using WidgetType = Widget::Type;

int addWidget(const Call& call, const PixelBox& box, Widget widget, const std::string& text) {
    ComponentObject component;
    component.location = placeOnDesktop(box.corner.x, box.corner.y);
    component.size = widgetSize(call, box.size.x, box.size.y);
    widget.setText(text);
    component.widget = std::move(widget);
    return call.add(std::move(component));
}

int addSlider(const Call& call, const PixelBox& box, const Vec3& value_and_range, bool is_whole) {
    const Vec3 given = call.finite(value_and_range, "a slider's value and range");
    if (given[1] > given[2]) {
        call.fail(fmt::format("the range from {} to {} is empty", given[1], given[2]));
    }
    Widget slider{
        .type = WidgetType::Slider, .min = given[1], .max = given[2], .is_whole = is_whole};
    slider.setValue(given[0]);
    return addWidget(call, box, std::move(slider), "");
}

bool hasValue(const Widget& widget) {
    return widget.type == WidgetType::Slider || widget.type == WidgetType::CheckBox;
}

std::string wordOf(const Widget& widget) {
    return lowerCase(stripped(widget.text, " \t"));
}

double numberOf(const Call& call, int id) {
    const Widget& widget = widgetOf(call, id);
    const std::optional<double> number =
        hasValue(widget) ? widget.value : parseNumber(wordOf(widget));
    if (!number) {
        call.fail(fmt::format("the text {} is not a number", quote(widget.text)));
    }
    return *number;
}

/// `text` is how the value is written.
void setWidgetValue(const Call& call, int id, double value, const std::string& text) {
    Widget& widget = widgetOf(call, id);
    if (hasValue(widget)) {
        widget.setValue(call.finite(value, "the value"));
    } else {
        widget.setText(text);
    }
}

}  // namespace

int newButton(int x, int y, int width, int height, const std::string& text) {
    return addWidget(Call(), {{x, y}, {width, height}}, {WidgetType::Button}, text);
}

int newTextLabel(int x, int y, int width, int height, const std::string& text) {
    return addWidget(Call(), {{x, y}, {width, height}}, {WidgetType::TextLabel}, text);
}

int newTextField(int x, int y, int width, int height, const std::string& text) {
    return addWidget(Call(), {{x, y}, {width, height}}, {WidgetType::TextField}, text);
}

int newCheckBox(int x, int y, int width, int height, const std::string& text, bool is_on) {
    return addWidget(Call(), {{x, y}, {width, height}},
                     {.type = WidgetType::CheckBox, .value = is_on ? 1.0 : 0.0, .is_whole = true},
                     text);
}

int newHorizontalSlider(int x, int y, int width, int height, double value) {
    return addSlider(Call(), {{x, y}, {width, height}}, {value, 0, 1}, false);
}

int newHorizontalSlider(int x, int y, int width, int height, double value, double min, double max) {
    return addSlider(Call(), {{x, y}, {width, height}}, {value, min, max}, false);
}

int newHorizontalSlider(int x, int y, int width, int height, int value, int min, int max) {
    return addSlider(Call(), {{x, y}, {width, height}}, {value, min, max}, true);
}

int newGridPanel(int x, int y, int width, int height, const std::string& title, int rows,
                 int columns) {
    const Call call;
    if (std::min(rows, columns) < 0 || std::max(rows, columns) == 0) {
        call.fail(fmt::format("a grid cannot have {} rows and {} columns", rows, columns));
    }
    return addWidget(call, {{x, y}, {width, height}},
                     {.type = WidgetType::GridPanel, .rows = rows, .columns = columns}, title);
}

int getComponentInt(int widget) {
    const Call call;
    const double number = numberOf(call, widget);
    if (!(std::abs(number) <= std::numeric_limits<int>::max())) {
        call.fail(fmt::format("{} is out of range", number));
    }
    return static_cast<int>(number);
}

double getComponentFloat(int widget) {
    return numberOf(Call(), widget);
}

bool getComponentBool(int widget) {
    const Call call;
    const Widget& object = widgetOf(call, widget);
    if (const std::string word = wordOf(object);
        !hasValue(object) && (word == "true" || word == "false")) {
        return word == "true";
    }
    return numberOf(call, widget) != 0;
}

void setComponentInt(int widget, int value) {
    setWidgetValue(Call(), widget, value, std::to_string(value));
}

void setComponentFloat(int widget, double value) {
    setWidgetValue(Call(), widget, value, floatText(value));
}

void setComponentBool(int widget, bool value) {
    setWidgetValue(Call(), widget, value ? 1 : 0, value ? "true" : "false");
}

void setComponentFontSize(int widget, int size) {
    const Call call;
    widgetOf(call, widget).font_size = call.fontSize(size);
    layOutGrid(call.objects(), call.get<ComponentObject>(widget));
}

}  // namespace kouten::graphics3d
