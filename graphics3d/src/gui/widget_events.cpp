#include "graphics3d/src/gui/widget_events.h"

#include <algorithm>
#include <utility>

#include "graphics3d/src/gui/layout.h"

namespace kouten::graphics3d {
namespace {

Widget* findWidget(int id) {
    auto* const component = currentContext().objects.find<ComponentObject>(id);
    return component != nullptr && component->widget ? &*component->widget : nullptr;
}

/// A slider calls the handler for its own kind of number if there is one, and else the other.
void tellOfSlider(Session& session, int id, const Widget& slider) {
    constexpr double kLargestInt = 0x7fffffff;

    const EventHandlers& handlers = session.handlers;
    if (slider.is_whole ? handlers.onSliderMoveInt != nullptr : handlers.onSliderMove == nullptr) {
        session.notify(&EventHandlers::onSliderMoveInt, id,
                       static_cast<int>(std::clamp(slider.value, -kLargestInt, kLargestInt)));
    } else {
        session.notify(&EventHandlers::onSliderMove, id, slider.value);
    }
}

}  // namespace

void workWidget(int id, Gesture gesture, const PixelPoint& place) {
    Session& session = currentContext().session;
    const PixelSize size = currentContext().objects.at<ComponentObject>(id).size;
    Widget& widget = *findWidget(id);

    // A button that is let go outside itself has not been clicked.
    const bool is_inside =
        place.x >= 0 && place.x < size.width && place.y >= 0 && place.y < size.height;
    const bool is_clicked = gesture == Gesture::Release && is_inside;
    widget.is_pressed = gesture != Gesture::Release && is_inside;

    if (widget.type == Widget::Type::Button && is_clicked) {
        session.notify(&EventHandlers::onButtonClick, id, widget.text);
    } else if (widget.type == Widget::Type::CheckBox && is_clicked) {
        widget.value = 1 - widget.value;
        session.notify(&EventHandlers::onCheckBoxClick, id, widget.value != 0);
    } else if (widget.type == Widget::Type::TextField && gesture == Gesture::Press) {
        widget.caret = caretAt(widget, size.width, session.font(), place.x);
    } else if (widget.type == Widget::Type::Slider && gesture != Gesture::Release) {
        const double old = widget.value;
        widget.setValue(sliderValueAt(widget, size.width, place.x));
        if (widget.value != old) {
            tellOfSlider(session, id, widget);
        }
    }
}

void moveFocus(WindowObject& window, int id) {
    if (Widget* const old = findWidget(std::exchange(window.focus, 0))) {
        old->has_focus = false;
    }
    if (Widget* const widget = findWidget(id);
        widget != nullptr && widget->type == Widget::Type::TextField) {
        widget->has_focus = true;
        window.focus = id;
    }
}

Widget* focusedField(const WindowObject& window) {
    const bool is_shown =
        window.focus != 0 && std::ranges::count(visibleComponents(currentContext().objects, window),
                                                window.focus, &PlacedComponent::id) > 0;
    return is_shown ? findWidget(window.focus) : nullptr;
}

void pressKeyIn(Widget& field, const WindowObject& window, const KeyEvent& event) {
    if (event.control && event.key == Key::V && window.screen) {
        typeInto(field, window.screen->window().clipboard());
    } else {
        editWithKey(field, event.key);
    }
}

}  // namespace kouten::graphics3d
