#include "app/viewer/controls.h"

#include <array>
#include <cmath>

#include <kouten/collision/ray_queries.h>

namespace kouten::app {
namespace {

/// How many pixels a hand may move in a click, before it is a drag.
constexpr double kDragThreshold = 4;

constexpr double kZoomPerNotch = 0.85;

}  // namespace

std::span<const LookSwitch> lookSwitches() {
    static constexpr std::array<LookSwitch, 5> kSwitches{{
        {"Wireframe", Key::W, &Look::wireframe},
        {"Flat shading", Key::F, &Look::flat},
        {"See through", Key::T, &Look::see_through},
        {"Grid", Key::G, &Look::ground},
        {"Axes", Key::X, &Look::axes},
    }};
    return kSwitches;
}

bool Controls::handle(const Event& event) {
    if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        return onButton(*button);
    }
    if (const auto* move = std::get_if<PointerMoveEvent>(&event)) {
        return onMove(move->position);
    }
    if (const auto* scroll = std::get_if<ScrollEvent>(&event)) {
        return onScroll(*scroll);
    }
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return key->pressed && onKey(*key);
    }
    if (const auto* drop = std::get_if<DropEvent>(&event)) {
        viewer_.open(drop->paths);
    }
    return false;
}

bool Controls::onButton(const ButtonEvent& event) {
    if (event.pressed && !press_) {
        press_ = Press{.start = event, .followed = event.position};
    }
    if (event.pressed || !press_ || press_->start.button != event.button) {
        return false;
    }

    const Press press = *press_;
    press_.reset();
    if (press.object_drag) {
        viewer_.setDragging(false);
        return true;
    }
    const bool is_click =
        event.button == Button::Left && !press.is_drag && viewer_.sample() == nullptr;
    if (is_click) {
        click(press.start);
    }
    return is_click;
}

bool Controls::onMove(const Vec2& pixel) {
    pointer_ = pixel;
    if (!press_) {
        return viewer_.lightHandle(handleUnder(pixel));
    }
    Press& press = *press_;
    const Vec2 drag = pixel - press.followed;
    if (!press.is_drag) {
        if (glm::length(drag) <= kDragThreshold) {
            return false;
        }
        startDrag(press);
    }
    press.followed = pixel;

    if (press.object_drag) {
        const std::optional<Vec3> move = press.object_drag->moveTo(viewer_.camera(), pixel);
        const std::optional<std::size_t> selection = viewer_.scene().selection();
        if (move && selection == press.item) {
            Item item = viewer_.scene().items()[press.item];
            item.pose.offset = press.first_offset + *move;
            viewer_.edit([&](EditableScene& scene) { scene.replace(press.item, item); });
        }
    } else if (press.start.button == Button::Left && !press.start.shift) {
        viewer_.moveCamera().orbit(drag);
    } else {
        viewer_.moveCamera().pan(drag);
    }
    return true;
}

bool Controls::onScroll(const ScrollEvent& event) {
    const std::optional<Hit> hit = hitUnder(event.position);
    viewer_.moveCamera().zoom(std::pow(kZoomPerNotch, event.notches),
                              hit ? hit->point : viewer_.camera().pointUnder(event.position));
    return true;
}

/// While a sample plays, the digits and all letters but R are its own.
bool Controls::onKey(const KeyEvent& event) {
    if (event.key == Key::Period) {
        viewer_.step();
    } else if (event.key == Key::Enter) {
        viewer_.frameScene();
    } else if (event.key == Key::Space && !event.is_repeat) {
        viewer_.togglePause();
    } else if (event.key == Key::R && !event.control) {
        viewer_.reset();
    } else if (SamplePlayer* const sample = viewer_.sample()) {
        bool is_pressed = false;
        viewer_.attempt([&] { is_pressed = !event.control && sample->press(event); });
        return is_pressed;
    } else {
        return !event.is_repeat && onSceneKey(event);
    }
    return true;
}

bool Controls::onSceneKey(const KeyEvent& event) {
    const std::optional<std::size_t> selection = viewer_.scene().selection();
    if (selection && event.key == Key::Delete) {
        viewer_.edit([&](EditableScene& scene) { scene.remove(*selection); });
        return true;
    }
    if (selection && event.key == Key::D && event.control) {
        viewer_.duplicate(*selection);
        return true;
    }
    if (event.control) {
        return false;
    }
    if (event.key == Key::B) {
        const Area& area = viewer_.camera().area();
        viewer_.dropBall(area.contains(pointer_) ? pointer_ : area.center());
        return true;
    }

    Look look = viewer_.look();
    if (event.key == Key::Y || event.key == Key::Z) {
        look.up = event.key == Key::Y ? UpAxis::Y : UpAxis::Z;
    }
    for (const LookSwitch& look_switch : lookSwitches()) {
        if (look_switch.key == event.key) {
            look.*look_switch.is_on = !(look.*look_switch.is_on);
        }
    }
    if (look == viewer_.look()) {
        return false;
    }
    viewer_.setLook(look);
    return true;
}

void Controls::click(const ButtonEvent& start) {
    if (start.control) {
        selectAt(start.position);
    } else if (viewer_.clickDropsBall() && viewer_.topic() == Topic::Ball) {
        viewer_.dropBall(start.position);
    } else {
        viewer_.pick(start.position);
    }
}

void Controls::startDrag(Press& press) {
    press.is_drag = true;
    const Vec2& pixel = press.start.position;
    if (press.start.button != Button::Left || press.start.shift) {
        return;
    }
    const std::optional<int> axis = handleUnder(pixel);
    const std::optional<Hit> hit = hitUnder(pixel);
    if (press.start.control && hit && !axis) {
        selectAt(pixel);
    }

    const std::optional<std::size_t> selection = viewer_.scene().selection();
    if (!selection) {
        return;
    }
    if (axis) {
        const Vec3 origin = handleOrigin(viewer_.scene().stage().models()[*selection]);
        press.object_drag.emplace(origin, axis, viewer_.camera(), pixel);
    } else if (hit && hit->object == *selection) {
        press.object_drag.emplace(hit->point, std::nullopt, viewer_.camera(), pixel);
    } else {
        return;
    }
    press.item = *selection;
    press.first_offset = viewer_.scene().items()[*selection].pose.offset;
    viewer_.setDragging(true);
}

void Controls::selectAt(const Vec2& pixel) {
    const std::optional<Hit> hit = hitUnder(pixel);
    viewer_.edit([&](EditableScene& scene) {
        scene.select(hit ? std::optional<std::size_t>(hit->object) : std::nullopt);
    });
}

std::optional<Hit> Controls::hitUnder(const Vec2& pixel) const {
    // Zooming out of a vast model can take the eye beyond where rays may start.
    const Ray ray = viewer_.camera().rayThrough(pixel);
    if (viewer_.sample() != nullptr || !isValidPoint(ray.origin)) {
        return std::nullopt;
    }
    return getModelIntersection(viewer_.scene().stage().scene(), ray);
}

std::optional<int> Controls::handleUnder(const Vec2& pixel) const {
    const EditableScene& scene = viewer_.scene();
    const std::optional<std::size_t> item = scene.movable();
    if (!item || viewer_.sample() != nullptr) {
        return std::nullopt;
    }
    return handleAt(handleOrigin(scene.stage().models()[*item]), viewer_.camera(), pixel);
}

}  // namespace kouten::app
