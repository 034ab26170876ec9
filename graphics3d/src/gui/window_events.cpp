#include "graphics3d/src/gui/window_events.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/key_names.h"
#include "graphics3d/src/gui/mouse_camera.h"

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
        pointer_.position = glm::floor(event.position);
        if (event.pressed && !pointer_.held) {
            pointer_.grabbed = target();
            pointer_.held = event.button;
            pointer_.pressed_at = pointer_.position;
            pointer_.has_dragged = false;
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
        const PixelPoint from = std::exchange(pointer_.position, glm::floor(event.position));
        if (!pointer_.held) {
            notifyMouse(&EventHandlers::onMouseMove);
            return;
        }
        const Button button = *pointer_.held;
        pointer_.has_dragged |= !isWithinReach(pointer_.position, pointer_.pressed_at);
        if (RendererObject* const renderer = steeredRenderer()) {
            dragCamera(objects_, *renderer, button, Vec2(pointer_.position - from));
            session_.has_steered = true;
        }
        notifyMouse(&EventHandlers::onMouseDrag, constantOf(button));
    }

    void operator()(const ScrollEvent& event) {
        pointer_.position = glm::floor(event.position);
        if (RendererObject* const renderer = steeredRenderer()) {
            zoomCamera(*renderer, event.notches);
            session_.has_steered = true;
        }
        double notches = 0;
        pointer_.scrolled = std::modf(pointer_.scrolled + event.notches, &notches);
        if (notches != 0) {
            session_.notify(&EventHandlers::onMouseScroll, target(), -static_cast<int>(notches));
        }
    }

    void operator()(const KeyEvent& event) {
        if (const std::optional<KeyName> name = findKeyName(event.key)) {
            using Handlers = EventHandlers;
            session_.notify(event.pressed ? &Handlers::onKeyDownLabel : &Handlers::onKeyUpLabel,
                            id_, name->label);
            session_.notify(event.pressed ? &Handlers::onKeyDown : &Handlers::onKeyUp, id_,
                            name->constant);
        }
    }

    void operator()(const TextEvent& /*event*/) {}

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
        const PixelSize size{std::clamp(real.width, 1, kMaxFrameSide),
                             std::clamp(real.height, 1, kMaxFrameSide)};
        if (std::exchange(window_.size, size) != size) {
            session_.notify(&EventHandlers::onWindowResize, id_, size.width, size.height);
        }
        needs_showing_ = true;
    }

    void operator()(const CloseEvent& /*event*/) { closeWindow(id_); }

private:
    /// The component that the mouse is working on.
    int target() const {
        if (pointer_.held && objects_.find<ComponentObject>(pointer_.grabbed) != nullptr) {
            return pointer_.grabbed;
        }
        const auto top = std::find_if(window_.labels.rbegin(), window_.labels.rend(), [&](int id) {
            const auto& label = objects_.at<ComponentObject>(id);
            const PixelPoint place = pointer_.position - label.location;
            return label.is_visible && place.x >= 0 && place.x < label.size.width && place.y >= 0 &&
                   place.y < label.size.height;
        });
        return top != window_.labels.rend() ? *top : id_;
    }

    RendererObject* steeredRenderer() const {
        const int own = objects_.at<ComponentObject>(target()).steered_renderer;
        return objects_.find<RendererObject>(own != 0 ? own : window_.steered_renderer);
    }

    template <typename Handler, typename... Rest>
    void notifyMouse(Handler EventHandlers::*member, Rest... rest) {
        const int id = target();
        const PixelPoint corner =
            id == id_ ? PixelPoint(0) : objects_.at<ComponentObject>(id).location;
        const PixelPoint place = pointer_.position - corner;
        session_.notify(member, id, place.x, place.y, rest...);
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
