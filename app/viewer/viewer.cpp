#include "app/viewer/viewer.h"

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/ray_queries.h>
#include <kouten/core/error.h>

#include "app/viewer/edits.h"
#include "app/viewer/inspector/overlays.h"
#include "app/viewer/repeat_command.h"
#include "app/viewer/scenery.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// With fewer pixels than this a sample's captions would collide, so they shrink while legible.
constexpr float kRoomySampleSide = 500;
constexpr float kLeastSampleScale = 0.6F;

std::string nameOfScene(std::span<const Item> items) {
    if (items.empty()) {
        return "no model";
    }
    const std::string first = nameOf(items.front());
    return items.size() == 1 ? first : fmt::format("{} and {} more", first, items.size() - 1);
}

}  // namespace

Viewer::Viewer(PixelSize size, const ViewerSetup& setup, LoadItems first_items)
    : collider_options_(setup.collider_options),
      look_(setup.look),
      inspector_(scene_, setup.switches),
      awaits_first_items_(first_items != nullptr),
      camera_(size) {
    if (first_items) {
        loader_.add(std::move(first_items), setup);
    }
    camera_.turnTo(setup.view_angles.value_or(kHomeAngles));
    frameScene();
}

bool Viewer::attempt(const std::function<void()>& action, NoticeKind kind) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        notices_.add(kind, "out of memory");
    } catch (const std::exception& error) {
        notices_.add(kind, error.what());
    }
    return false;
}

void Viewer::edit(const Change& change) {
    beginGesture();
    editInGesture(change);
    beginGesture();
}

void Viewer::editItem(std::size_t index, const std::function<void(Item&)>& change) {
    edit([&](EditableScene& scene) { changeItem(scene, index, change); });
}

void Viewer::editInGesture(const Change& change) {
    EditableScene::State before = scene_.state();
    attempt([&] { change(scene_); });
    if (scene_.state().version != before.version && !std::exchange(is_gesture_recorded_, true)) {
        history_.record(std::move(before));
    }
    attempt([&] { followScene(); });
}

void Viewer::undo() {
    beginGesture();
    attempt([&] {
        history_.undo(scene_);
        followScene();
    });
}

void Viewer::redo() {
    beginGesture();
    attempt([&] {
        history_.redo(scene_);
        followScene();
    });
}

void Viewer::duplicate(std::size_t index) {
    edit([&](EditableScene& scene) { scene.duplicate(index); });
    revealSelection();
}

void Viewer::toggleSection() {
    edit([&](EditableScene& scene) { app::toggleSection(scene, layout_, camera_.upward()); });
    tool_ = scene_.section() ? Tool::Section : tool_;
}

void Viewer::setDragging(bool is_dragging) {
    is_dragging_ = is_dragging;
    framed_.reset();
    beginGesture();
    if (!is_dragging) {
        layOutAgain();
    } else if (scene_.modelCount() > 1 && topic_ == Topic::Ray && !inspector_.ray()) {
        topic_ = Topic::Pairs;
    }
}

bool Viewer::lightHandle(std::optional<Handle> handle) {
    return std::exchange(lit_handle_, handle) != handle;
}

void Viewer::pick(const Vec2& pixel) {
    attempt([&] {
        RayQuery query{camera_.rayThrough(pixel)};
        if (const std::optional<RayReport>& last = inspector_.ray()) {
            query.options = last->query.options;
        }

        // The ray passes over what is too near to be drawn, but there seldom is any.
        const Ray unseen{query.ray.origin, query.ray.direction, 0, query.ray.min_distance};
        if (!hasIntersection(scene_.stage().scene(), unseen, query.options)) {
            query.ray.min_distance = 0;
        }
        inspector_.pick(query);
        topic_before_pick_ = std::exchange(topic_, Topic::Ray);
    });
}

void Viewer::takeBackPick() {
    attempt([&] { inspector_.takeBackPick(); });
    topic_ = topic_before_pick_;
}

void Viewer::goToClash(std::size_t index) {
    attempt([&] { inspector_.showClash(index); });
    if (const std::optional<ShownClash>& clash = inspector_.shownClash()) {
        frameDetail(clash->outline);
    }
}

bool Viewer::hasCommand() const {
    if (sample_) {
        return true;
    }
    const std::size_t count = scene_.modelCount();
    switch (topic_) {
        case Topic::Ray:
            return inspector_.ray() && count > 0;
        case Topic::Bounds:
        case Topic::Flaws:
            return scene_.selection().value_or(0) < count;
        case Topic::Pairs:
            return count > 1;
        case Topic::Clashes:
            return count > 0;
        case Topic::Ball:
            break;
    }
    return ball_.has_value();
}

std::string Viewer::command() const {
    if (!hasCommand()) {
        return "";
    }
    if (sample_) {
        return fmt::format("kouten sample {}", sample_->entry().name);
    }
    if (topic_ == Topic::Pairs) {
        return collideCommandFor(scene_.items());
    }

    const std::vector<Item> items = scene_.bodies().items;
    if (topic_ == Topic::Ball && ball_) {
        return bounceCommandFor(items, ball_->settings());
    }
    if (const std::optional<RayReport>& ray = inspector_.ray(); ray && topic_ == Topic::Ray) {
        return castCommandFor(items, *ray, inspector_.switches().all_hits,
                              collider_options_.quality);
    }
    return topic_ == Topic::Clashes ? clashCommandFor(items, inspector_.switches().max_depth)
                                    : infoCommandFor(items[scene_.selection().value_or(0)]);
}

bool Viewer::isBusy() const {
    return loader_.isBusy() || inspector_.isBusy() || display_.isBusy() || timeline_.isBusy();
}

bool Viewer::collect(double patience) {
    bool has_news = true;
    if (awaits_first_items_) {
        has_news = collectItems(patience);
    } else {
        attempt([&] { has_news = collectItems(patience); }, NoticeKind::Failure);
    }
    attempt([&] { has_news |= inspector_.collect(patience); }, NoticeKind::Failure);
    attempt([&] { has_news |= display_.collect(patience); }, NoticeKind::Failure);
    attempt([&] { has_news |= timeline_.collect(patience); }, NoticeKind::Failure);

    if (const std::optional<std::size_t> clash = wanted_clash_;
        clash && inspector_.clashes() != nullptr) {
        wanted_clash_.reset();
        goToClash(*clash);
    }

    // What starts in contact has nowhere to go.
    if (const FirstContact* contact = timeline_.contact(); has_news && contact != nullptr &&
                                                           contact->time == timeline_.start() &&
                                                           timeline_.isAtContact()) {
        is_playing_paths_ = false;
    }
    return has_news;
}

void Viewer::finishWork() {
    while (isBusy()) {
        collect(1);
    }
}

void Viewer::settle() {
    finishWork();
    if (is_playing_paths_) {
        seek(timeline_.nextStop());
        finishWork();
    }
    if (framed_ && frames_all_) {
        frameScene();
    }
}

void Viewer::setLook(const Look& look) {
    if (std::exchange(look_, look).up != look.up) {
        camera_.turnTo(kHomeAngles);
        attempt([&] { display_.follow(look.up); });
        frameScene();
    } else {
        layOutAgain();
    }
}

Frame Viewer::frame(float scale) const {
    // The axes would be taken for the selected object's arrows.
    Look look = lookInEffect();
    const bool shows_clash = inspector_.shownClash().has_value();
    look.axes = look.axes && !scene_.movable() && !shows_clash;

    Frame frame = makeScenery(layout_, camera_, look);
    frame.pixel_scale = scale;
    if (sample_) {
        const PixelSize room = camera_.area().size;
        const float fitted =
            static_cast<float>(std::min(room.width, room.height)) / kRoomySampleSide;
        frame.pixel_scale = std::clamp(fitted, kLeastSampleScale * scale, scale);
        sample_->sample().draw(frame);
        return frame;
    }

    display_.draw(look_, shows_clash, frame);
    if (ball_) {
        ball_->draw(frame);
    }
    drawHandles(scene_, layout_, camera_, lit_handle_, frame);
    drawFindings(inspector_, layout_, frame);
    drawPaths(scene_, timeline_, frame);
    display_.drawLegends(camera_, frame);
    return frame;
}

std::string Viewer::title() const {
    const std::string_view pause = is_paused_ ? " (paused)" : "";
    if (sample_) {
        return fmt::format("{}{} - Kouten", sample_->entry().name, pause);
    }
    if (awaits_first_items_) {
        return "loading - Kouten";
    }
    const std::string name = file_.empty()
                                 ? nameOfScene(scene_.items())
                                 : printable(std::filesystem::path(file_).filename().string());
    const std::optional<RayReport>& ray = inspector_.ray();
    return fmt::format("{}{}{}: {} - Kouten", hasUnsavedChanges() ? "*" : "", name, pause,
                       ray ? describe(scene_.stage(), *ray) : "click to fire a ray");
}

void Viewer::followScene() {
    timeline_.follow();
    is_playing_paths_ = is_playing_paths_ && timeline_.exists();
    if (const double time = std::clamp(scene_.time(), timeline_.start(), timeline_.end());
        time != scene_.time()) {
        scene_.setTime(time);
    }
    if (!is_dragging_) {
        layOutAgain();
    }
    followTime();
}

void Viewer::followTime() {
    display_.follow(look_.up);
    inspector_.follow();
    try {
        if (ball_) {
            ball_->setStage(scene_.stage());
        }
    } catch (const Error&) {
        removeBall();
        notices_.add(NoticeKind::News, "An object took the ball's place.");
    }
}

void Viewer::layOutAgain() {
    const Look look = lookInEffect();
    layout_ = sample_ ? layOut({}, look, cornersOf(sample_->sample().framing().bounds))
                      : layOut(scene_, look, further_points_);
    camera_.setUp(look.up);
    camera_.setOrthographic(look.orthographic);
    camera_.setScene(layout_);
}

Look Viewer::lookInEffect() const {
    return sample_ ? Look{.ground = sample_->sample().framing().has_ground, .axes = false} : look_;
}

}  // namespace kouten::app
