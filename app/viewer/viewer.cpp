#include "app/viewer/viewer.h"

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/ray_queries.h>
#include <kouten/core/error.h>

#include "app/viewer/ball_drop.h"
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

/// A step of the timeline, as a share of its length.
constexpr double kPathStep = 0.01;

/// A detail is framed with this much round it on each side, in its own sizes.
constexpr double kDetailMargin = 0.6;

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

void Viewer::playPaths(bool plays) {
    if (plays && scene_.time() >= timeline_.end()) {
        seek(timeline_.start());
    }
    is_playing_paths_ = plays && timeline_.exists();
}

void Viewer::seek(double time) {
    is_playing_paths_ = false;
    attempt([&] {
        scene_.setTime(std::clamp(time, timeline_.start(), timeline_.end()));
        followTime();
    });
}

void Viewer::playBounce(const BounceSettings& settings) {
    further_points_ = ball_.emplace(scene_.stage(), settings).outline();
    restitution_ = settings.restitution;
    topic_ = Topic::Ball;
    if (framed_ && frames_all_) {
        frameScene();
    }
}

void Viewer::dropBall(const Vec2& pixel) {
    attempt([&] {
        ball_ = BouncePlayer(scene_.stage(), ballOver(scene_, camera_, pixel, restitution_));
        is_paused_ = false;
        topic_ = Topic::Ball;
    });
}

void Viewer::removeBall() {
    ball_.reset();
    further_points_.clear();
    is_paused_ = false;
}

void Viewer::setRestitution(double restitution) {
    restitution_ = restitution;
    if (ball_) {
        reset();
    }
}

void Viewer::playSample(const SampleEntry* entry) {
    is_paused_ = false;
    if (entry != nullptr) {
        camera_before_sample_ = camera_before_sample_.value_or(camera_);
        const Framing framing = sample_.emplace(*entry).sample().framing();
        camera_.turnTo({framing.yaw, framing.pitch});
        frameScene();
        return;
    }

    sample_.reset();
    if (const std::optional<OrbitCamera> before =
            std::exchange(camera_before_sample_, std::nullopt)) {
        moveCamera().place(before->pivot(), before->distance());
        camera_.turnTo(before->angles());
    }
    layOutAgain();
}

void Viewer::togglePause() {
    if (sample_ || ball_) {
        is_paused_ = !is_paused_;
    } else {
        playPaths(!is_playing_paths_);
    }
}

void Viewer::step() {
    is_paused_ = sample_ || ball_;
    if (is_paused_) {
        attempt([&] { playStep(); });
    } else if (timeline_.exists()) {
        const double step = kPathStep * (timeline_.end() - timeline_.start());
        seek(std::min(scene_.time() + step, timeline_.nextStop()));
    }
}

void Viewer::reset() {
    attempt([&] {
        if (sample_) {
            sample_->reset();
        } else if (ball_) {
            BounceSettings settings = ball_->settings();
            settings.restitution = restitution_;
            ball_ = BouncePlayer(scene_.stage(), settings);
        } else if (timeline_.exists()) {
            seek(timeline_.start());
        }
    });
}

bool Viewer::isMoving() const {
    return (!is_paused_ && (sample_ || (ball_ && !ball_->isOver()))) ||
           (is_playing_paths_ && !sample_);
}

void Viewer::advance(double seconds) {
    if (is_playing_paths_ && !sample_) {
        advancePaths(seconds);
    }
    if (is_paused_) {
        return;
    }
    const auto play = [&] {
        if (sample_) {
            sample_->advance(seconds);
        } else if (ball_ && !ball_->isOver()) {
            ball_->advance(seconds);
            if (ball_->isLost()) {
                notices_.add(NoticeKind::News,
                             "The ball has fallen out of the scene. R drops it again.");
            }
        }
    };
    if (!attempt(play, NoticeKind::Failure)) {
        if (!sample_) {
            removeBall();
        }
        is_paused_ = sample_.has_value();
    }
}

/// They wait until it is known where they must stop.
void Viewer::advancePaths(double seconds) {
    if (!timeline_.isBusy()) {
        const double stop = timeline_.nextStop();
        const double time = scene_.time() + seconds;
        seek(std::min(time, stop));
        is_playing_paths_ = time < stop;
    }
}

void Viewer::playStep() {
    if (sample_) {
        sample_->sample().step();
    } else if (ball_) {
        ball_->step();
    }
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

OrbitCamera& Viewer::moveCamera() {
    framed_.reset();
    return camera_;
}

bool Viewer::resize(PixelSize size, const Area& free_area) {
    if (size == camera_.size() && free_area == camera_.area()) {
        return false;
    }
    camera_.resize(size, free_area);
    if (framed_) {
        camera_.frame(*framed_);
    }
    return true;
}

void Viewer::frameScene() {
    layOutAgain();
    Layout target = layout_;
    if (!sample_) {
        const std::vector<Vec3> points = outlineOfFindings(inspector_, layout_);
        target.outline.insert(target.outline.end(), points.begin(), points.end());
    }
    fit(std::move(target));
    frames_all_ = true;
}

void Viewer::frameSelection() {
    std::vector<Vec3> outline = display_.outlineOfSelection();
    if (outline.empty() || sample_) {
        frameScene();
    } else {
        fit(layOut(std::move(outline)));
    }
}

void Viewer::frameDetail(const std::vector<Vec3>& points) {
    const Layout detail = layOut(points);
    const double margin = kDetailMargin * std::min(detail.size, layout_.size / 4);
    fit(layOut(cornersOf({detail.bounds.min - margin, detail.bounds.max + margin})));
}

void Viewer::viewFrom(const Vec2& angles) {
    camera_.turnTo(angles);
    if (framed_) {
        camera_.frame(*framed_);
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

void Viewer::fit(Layout target) {
    camera_.frame(target);
    framed_ = std::move(target);
    frames_all_ = false;
}

/// A camera that the user has set stays, if the selection is in its picture.
void Viewer::revealSelection() {
    const std::vector<Vec3> outline = display_.outlineOfSelection();
    const std::optional<Vec2> pixel =
        outline.empty() ? std::nullopt : camera_.pixelOf(layOut(outline).center());
    if ((framed_ && frames_all_) || !pixel || !camera_.area().contains(*pixel)) {
        frameScene();
    }
}

Look Viewer::lookInEffect() const {
    return sample_ ? Look{.ground = sample_->sample().framing().has_ground, .axes = false} : look_;
}

}  // namespace kouten::app
