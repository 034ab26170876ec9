#include "app/viewer/controls.h"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include <kouten/core/error.h>

#include "app/viewer/edits.h"

namespace kouten::app {
namespace {

/// How many pixels a hand may move in a click, before it is a drag.
constexpr double kDragThreshold = 4;

constexpr double kZoomPerNotch = 0.85;

constexpr double kDoubleClickSeconds = 0.4;

/// For each press of an arrow key: in sizes of the scene, and in radians.
constexpr double kWalkStep = 0.015;
constexpr double kHeadTurn = 0.06;

}  // namespace

std::span<const LookSwitch> lookSwitches() {
    static constexpr std::array<LookSwitch, 6> kSwitches{{
        {"Orthographic", Key::O, &Look::orthographic},
        {"Wireframe", Key::W, &Look::wireframe},
        {"Flat shading", Key::F, &Look::flat},
        {"See through", Key::T, &Look::see_through},
        {"Grid", Key::G, &Look::ground},
        {"Axes", Key::X, &Look::axes},
    }};
    return kSwitches;
}

std::span<const NamedView> namedViews() {
    static constexpr std::array<NamedView, 3> kViews{{
        {"Front", Key::Digit1, {0, 0}},
        {"Side", Key::Digit3, {std::numbers::pi / 2, 0}},
        {"Top", Key::Digit7, {0, std::numbers::pi / 2}},
    }};
    return kViews;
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
        last_click_.reset();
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
    if (press.handle_drag) {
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
        const std::optional<Grip> grip = gripUnder(pixel);
        return viewer_.lightHandle(grip ? std::optional(grip->handle) : std::nullopt);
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

    if (press.handle_drag) {
        dragHandle(press, *press.handle_drag, pixel);
    } else if (press.start.button == Button::Left && !press.start.shift) {
        viewer_.moveCamera().orbit(drag);
    } else {
        viewer_.moveCamera().pan(drag);
    }
    return true;
}

bool Controls::onScroll(const ScrollEvent& event) {
    const OrbitCamera& camera = viewer_.camera();
    const std::optional<Pick> pick = pickUnder(event.position);
    const bool goes_through = event.notches > 0 && viewer_.sample() == nullptr;
    const Vec3 open =
        goes_through ? camera.anchorInTheOpen(event.position) : camera.pointUnder(event.position);
    viewer_.moveCamera().zoom(std::pow(kZoomPerNotch, event.notches), pick ? pick->point : open);
    last_click_.reset();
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
        return !event.control && sample->press(event);
    } else {
        return onCameraKey(event) || onEditKey(event) ||
               (!event.is_repeat && !event.control && onLookKey(event.key));
    }
    return true;
}

bool Controls::onCameraKey(const KeyEvent& event) {
    for (const auto& [label, key, angles] : namedViews()) {
        if (key == event.key) {
            const Vec2 opposite = angles.y != 0 ? -angles : angles + Vec2(std::numbers::pi, 0);
            viewer_.viewFrom(event.control ? opposite : angles);
            return true;
        }
    }
    if (event.key == Key::Up || event.key == Key::Down) {
        viewer_.moveCamera().walk((event.key == Key::Up ? kWalkStep : -kWalkStep) *
                                  viewer_.layout().size);
    } else if (event.key == Key::Left || event.key == Key::Right) {
        viewer_.moveCamera().turnHead(event.key == Key::Left ? kHeadTurn : -kHeadTurn);
    } else if (event.key == Key::V && !event.control) {
        viewer_.frameSelection();
    } else {
        return false;
    }
    return true;
}

bool Controls::onEditKey(const KeyEvent& event) {
    const auto is = [&](Key key, bool control = false) {
        return event.key == key && event.control == control &&
               (!event.is_repeat || key == Key::Z || key == Key::Y);
    };
    const std::optional<std::size_t> selection = viewer_.scene().selection();
    const bool is_whole = selection && !viewer_.scene().selectedPiece();
    if (isDragging()) {
        return false;
    }
    if (is(Key::Y, true) || (is(Key::Z, true) && event.shift)) {
        viewer_.redo();
    } else if (is(Key::Z, true)) {
        viewer_.undo();
    } else if (is(Key::Escape)) {
        viewer_.inspector().showClash(std::nullopt);
        viewer_.edit([](EditableScene& scene) { scene.select(std::nullopt); });
    } else if (is(Key::Delete) && selection && is_whole) {
        viewer_.edit([&](EditableScene& scene) { scene.remove(*selection); });
    } else if (is(Key::D, true) && selection && is_whole) {
        viewer_.duplicate(*selection);
    } else if (is(Key::H)) {
        event.shift ? viewer_.edit(showAll) : hide();
    } else if (is(Key::I)) {
        viewer_.edit(isolateSelection);
    } else if (is(Key::P)) {
        place();
    } else if (is(Key::C)) {
        viewer_.toggleSection();
    } else if (is(Key::D)) {
        viewer_.edit(showDeviation);
        viewer_.setTool(Tool::Color);
    } else if (is(Key::B)) {
        viewer_.dropBall(pointerOrMiddle());
    } else {
        return false;
    }
    return true;
}

bool Controls::onLookKey(Key key) {
    Look look = viewer_.look();
    if (key == Key::Y || key == Key::Z) {
        look.up = key == Key::Y ? UpAxis::Y : UpAxis::Z;
    }
    for (const LookSwitch& look_switch : lookSwitches()) {
        if (look_switch.key == key) {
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
    const Vec2& pixel = start.position;
    const std::optional<Vec2> last = std::exchange(last_click_, std::nullopt);
    const bool is_double = last && glm::distance(*last, pixel) <= kDragThreshold &&
                           seconds_since_click_ <= kDoubleClickSeconds;
    if (start.control) {
        selectAt(pixel, start.shift);
    } else if (viewer_.clickDropsBall() && viewer_.topic() == Topic::Ball) {
        viewer_.dropBall(pixel);
    } else if (const std::optional<Pick> pick = is_double ? pickUnder(pixel) : std::nullopt) {
        viewer_.takeBackPick();
        viewer_.moveCamera().lookAt(pick->point);
    } else {
        viewer_.pick(pixel);
        last_click_ = pixel;
        seconds_since_click_ = 0;
    }
}

void Controls::startDrag(Press& press) {
    press.is_drag = true;
    last_click_.reset();
    const Vec2& pixel = press.start.position;
    if (press.start.button != Button::Left || press.start.shift) {
        return;
    }
    std::optional<Grip> grip = gripUnder(pixel);
    if (const std::optional<Pick> pick =
            !grip && press.start.control ? pickUnder(pixel) : std::nullopt) {
        selectAt(pixel, false);
        grip = {{Handle::Kind::Dot}, pick->point};
    }
    if (!grip) {
        return;
    }

    const EditableScene& scene = viewer_.scene();
    press.handle_drag.emplace(*grip, viewer_.camera(), pixel);
    press.first_section = scene.section().value_or(Section());
    if (const std::optional<std::size_t> item = scene.movable()) {
        press.item = *item;
        press.first_pose = scene.items()[*item].pose;
    }
    viewer_.setDragging(true);
}

void Controls::dragHandle(const Press& press, const HandleDrag& drag, const Vec2& pixel) {
    const std::optional<Placement> change = drag.changeAt(viewer_.camera(), pixel);
    if (!change) {
        return;
    }
    viewer_.editInGesture([&](EditableScene& scene) {
        if (drag.grip().handle.kind == Handle::Kind::Section) {
            const auto& [normal, offset] = press.first_section;
            scene.setSection(Section{normal, offset + glm::dot(change->translation(), normal)});
        } else if (scene.movable() == press.item) {
            moveItem(scene, press.item, press.first_pose, *change);
        }
    });
}

void Controls::selectAt(const Vec2& pixel, bool takes_part) {
    const std::optional<Pick> pick = pickUnder(pixel);
    viewer_.edit([&](EditableScene& scene) {
        pick ? scene.select(pick->item, takes_part ? pick->part : std::nullopt)
             : scene.select(std::nullopt);
    });
    if (viewer_.scene().selectedPiece()) {
        viewer_.setTool(Tool::Parts);
    }
}

void Controls::hide() {
    const std::optional<Pick> pick = pickUnder(pointer_);
    viewer_.edit([&](EditableScene& scene) {
        if (pick && !scene.selection()) {
            const bool has_parts = scene.items()[pick->item].mesh->parts.size() > 1;
            scene.select(pick->item, has_parts ? pick->part : std::nullopt);
        }
        hideSelection(scene);
    });
}

void Controls::place() {
    viewer_.edit([&](EditableScene& scene) {
        const std::optional<std::size_t> item = scene.movable();
        const std::optional<Pick> pick = pickAt(scene, viewer_.camera(), pointerOrMiddle(), item);
        if (!item || !pick) {
            throw Error("select an object, and point at the surface to put it on");
        }
        placeItemOn(scene, *item, *pick);
    });
}

Vec2 Controls::pointerOrMiddle() const {
    const Area& area = viewer_.camera().area();
    return area.contains(pointer_) ? pointer_ : area.center();
}

std::optional<Pick> Controls::pickUnder(const Vec2& pixel) const {
    return viewer_.sample() == nullptr && viewer_.camera().area().contains(pixel)
               ? pickAt(viewer_.scene(), viewer_.camera(), pixel)
               : std::nullopt;
}

std::optional<Grip> Controls::gripUnder(const Vec2& pixel) const {
    return viewer_.sample() == nullptr
               ? gripAt(viewer_.scene(), viewer_.layout(), viewer_.camera(), pixel)
               : std::nullopt;
}

}  // namespace kouten::app
