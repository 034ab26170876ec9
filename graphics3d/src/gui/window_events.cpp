#include "graphics3d/src/gui/window_events.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/src/text/text.h"
#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/key_names.h"
#include "graphics3d/src/gui/layout.h"
#include "graphics3d/src/gui/mouse_camera.h"
#include "graphics3d/src/gui/widget_events.h"

namespace kouten::graphics3d {
namespace {

/// In pixels. A hand that shakes by no more than this has still clicked.
constexpr double kClickReach = 3;

constexpr std::chrono::milliseconds kDoubleClickTime(400);

int constantOf(Button button) {
    return button == Button::Left    ? MOUSE_LEFT
           : button == Button::Right ? MOUSE_RIGHT
                                     : MOUSE_MIDDLE;
}

bool isWithinReach(const PixelPoint& a, const PixelPoint& b) {
    return glm::distance(Vec2(a), Vec2(b)) <= kClickReach;
}

class EventReceiver {
public:
    explicit EventReceiver(int id) : id_(id), window_(objects_.at<WindowObject>(id)) {}

    bool needsShowing() const { return needs_showing_; }

    void operator()(const ButtonEvent& event) {
        pointer_.position = pixelAt(event.position);
        if (event.pressed && !pointer_.held) {
            pointer_.grabbed = target().id;
            pointer_.held = event.button;
            pointer_.pressed_at = pointer_.position;
            pointer_.has_dragged = false;
        }
        if (event.button == Button::Left && pointer_.held == Button::Left) {
            workWidgetUnderMouse(event.pressed ? Gesture::Press : Gesture::Release);
        }
        if (event.pressed) {
            moveFocus(window_, target().id);
        }
        notifyMouse(event.pressed ? &EventHandlers::onMouseDown : &EventHandlers::onMouseUp,
                    constantOf(event.button));
        if (!event.pressed && pointer_.held == event.button) {
            if (!pointer_.has_dragged) {
                notifyMouse(&EventHandlers::onMouseClick, constantOf(event.button),
                            countClick(event.button));
            }
            pointer_.held.reset();
        }
    }

    void operator()(const PointerMoveEvent& event) {
        const PixelPoint from = std::exchange(pointer_.position, pixelAt(event.position));
        if (!pointer_.held) {
            notifyMouse(&EventHandlers::onMouseMove);
            return;
        }
        const Button button = *pointer_.held;
        pointer_.has_dragged |= !isWithinReach(pointer_.position, pointer_.pressed_at);
        if (button == Button::Left) {
            workWidgetUnderMouse(Gesture::Drag);
        }
        if (RendererObject* const renderer = steeredRenderer()) {
            dragCamera(objects_, *renderer, button, Vec2(pointer_.position - from));
            session_.has_steered = true;
        }
        notifyMouse(&EventHandlers::onMouseDrag, constantOf(button));
    }

    void operator()(const ScrollEvent& event) {
        pointer_.position = pixelAt(event.position);
        if (RendererObject* const renderer = steeredRenderer()) {
            zoomCamera(*renderer, event.notches);
            session_.has_steered = true;
        }
        double notches = 0;
        pointer_.scrolled = std::modf(pointer_.scrolled + event.notches, &notches);
        if (notches != 0) {
            session_.notify(&EventHandlers::onMouseScroll, target().id, -static_cast<int>(notches));
        }
    }

    void operator()(const KeyEvent& event) {
        // A text field keeps the keys that go down, but for Enter. All that go up are told, as one
        // may have been held since before.
        Widget* const field = focusedField(window_);
        if (field != nullptr && event.pressed && event.key != Key::Enter) {
            pressKeyIn(*field, window_, event);
        } else if (const std::optional<KeyName> name = findKeyName(event)) {
            using Handlers = EventHandlers;
            const int id = field != nullptr ? window_.focus : id_;
            session_.notify(event.pressed ? &Handlers::onKeyDownLabel : &Handlers::onKeyUpLabel, id,
                            name->label);
            session_.notify(event.pressed ? &Handlers::onKeyDown : &Handlers::onKeyUp, id,
                            name->constant);
        }
    }

    void operator()(const TextEvent& event) {
        if (Widget* const field = focusedField(window_)) {
            const std::string_view bytes(reinterpret_cast<const char*>(&event.character),
                                         sizeof event.character);
            typeInto(*field, decodeText(bytes, "WCHAR_T").text);
        }
    }

    void operator()(const DropEvent& /*event*/) {}

    void operator()(const WindowMoveEvent& event) {
        if (const PixelPoint place(event.position);
            std::exchange(window_.location, place) != place) {
            session_.notify(&EventHandlers::onWindowMove, id_, place.x, place.y);
        }
    }

    void operator()(const RedrawEvent& event) {
        const bool is_iconified = event.size.width <= 0 || event.size.height <= 0;
        if (std::exchange(window_.is_iconified, is_iconified) != is_iconified) {
            session_.notify(
                is_iconified ? &EventHandlers::onWindowHide : &EventHandlers::onWindowShow, id_);
        }
        if (is_iconified) {
            return;
        }

        // The program may have set another size since the event was queued.
        const PixelSize real = window_.screen ? window_.screen->window().size() : event.size;
        window_.density =
            window_.screen ? window_.screen->window().pixelsPerUnit() : window_.density;
        const PixelPoint own =
            glm::clamp(PixelPoint(glm::round(Vec2(real.width, real.height) / window_.density)), 1,
                       kMaxFrameSide);
        const PixelSize size{own.x, own.y};
        if (std::exchange(window_.size, size) != size) {
            session_.notify(&EventHandlers::onWindowResize, id_, size.width, size.height);
        }
        needs_showing_ = true;
    }

    void operator()(const CloseEvent& /*event*/) { closeWindow(id_); }

private:
    PixelPoint pixelAt(const Vec2& real) const { return glm::floor(real / window_.density); }

    /// The component that the mouse is working on.
    PlacedComponent target() const {
        const std::vector<PlacedComponent> all = visibleComponents(objects_, window_);
        const auto top = std::find_if(all.rbegin(), all.rend(), [&](const PlacedComponent& one) {
            const PixelPoint place = pointer_.position - one.box.corner;
            return pointer_.held ? one.id == pointer_.grabbed
                                 : place.x >= 0 && place.x < one.box.size.x && place.y >= 0 &&
                                       place.y < one.box.size.y;
        });
        return top != all.rend() ? *top : PlacedComponent{id_, {}};
    }

    bool takesMouse(int id) const {
        const std::optional<Widget>& widget = objects_.at<ComponentObject>(id).widget;
        return widget && widget->takesMouse();
    }

    void workWidgetUnderMouse(Gesture gesture) {
        if (const auto [id, box] = target(); takesMouse(id)) {
            workWidget(id, gesture, pointer_.position - box.corner);
        }
    }

    RendererObject* steeredRenderer() const {
        const int id = target().id;
        const int own = objects_.at<ComponentObject>(id).steered_renderer;
        return takesMouse(id)
                   ? nullptr
                   : objects_.find<RendererObject>(own != 0 ? own : window_.steered_renderer);
    }

    template <typename Handler, typename... Rest>
    void notifyMouse(Handler EventHandlers::*member, Rest... rest) {
        if (const auto [id, box] = target(); !takesMouse(id)) {
            const PixelPoint place = pointer_.position - box.corner;
            session_.notify(member, id, place.x, place.y, rest...);
        }
    }

    int countClick(Button button) {
        const Pointer::Click click{button, pointer_.position, session_.clock.read()};
        const std::optional<Pointer::Click> last = std::exchange(pointer_.last_click, click);
        if (last && last->button == button && isWithinReach(last->position, click.position) &&
            click.time - last->time <= kDoubleClickTime) {
            pointer_.last_click.reset();
            return MOUSE_DOUBLE;
        }
        return MOUSE_SINGLE;
    }

    const ObjectTable& objects_ = currentContext().objects;
    Session& session_ = currentContext().session;
    int id_;
    WindowObject& window_;
    Pointer& pointer_ = window_.pointer;
    bool needs_showing_ = false;
};

}  // namespace

void receive(int window, const std::vector<Event>& events) {
    EventReceiver receiver(window);
    for (const Event& event : events) {
        std::visit(receiver, event);
    }
    if (receiver.needsShowing()) {
        showAgain(window);
    }
}

}  // namespace kouten::graphics3d
