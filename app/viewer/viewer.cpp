#include "app/viewer/viewer.h"

#include <algorithm>
#include <new>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/ray_queries.h>
#include <kouten/core/error.h>

#include "app/viewer/ball_drop.h"
#include "app/viewer/inspector/overlays.h"
#include "app/viewer/move_handles.h"
#include "app/viewer/repeat_command.h"
#include "app/viewer/scenery.h"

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

Topic firstTopic(const ViewerSetup& setup, std::size_t item_count) {
    if (!setup.ray && (setup.switches.hasProxy() || setup.switches.tree)) {
        return Topic::Bounds;
    }
    return !setup.ray && item_count > 1 ? Topic::Pairs : Topic::Ray;
}

}  // namespace

Viewer::Viewer(PixelSize size, const ViewerSetup& setup, LoadItems first_items)
    : setup_(setup),
      look_(setup_.look),
      inspector_(scene_, setup_.switches),
      awaits_first_items_(first_items != nullptr),
      camera_(size) {
    if (first_items) {
        loader_.add(std::move(first_items));
    }
    camera_.turnTo(setup_.view_angles.value_or(kHomeAngles));
    frameScene();
}

void Viewer::attempt(const std::function<void()>& action, NoticeKind kind) {
    try {
        action();
    } catch (const Error& error) {
        notices_.add(kind, error.what());
    } catch (const std::bad_alloc&) {
        notices_.add(kind, "out of memory");
    }
}

void Viewer::edit(const std::function<void(EditableScene&)>& change) {
    attempt([&] {
        change(scene_);
        followScene();
    });
}

void Viewer::duplicate(std::size_t index) {
    edit([&](EditableScene& scene) { scene.duplicate(index); });
    frameScene();
}

void Viewer::open(const std::vector<std::filesystem::path>& paths) {
    for (const std::filesystem::path& path : modelsAmong(paths)) {
        loader_.add(loadingOf(path, setup_.collider_options));
    }
}

std::optional<LoadStatus> Viewer::loading() const {
    return loader_.isBusy() ? std::optional(loader_.status()) : std::nullopt;
}

void Viewer::setDragging(bool is_dragging) {
    is_dragging_ = is_dragging;
    is_framed_ = false;
    if (!is_dragging) {
        layOutAgain();
    } else if (scene_.items().size() > 1 && topic_ == Topic::Ray && !inspector_.ray()) {
        topic_ = Topic::Pairs;
    }
}

bool Viewer::lightHandle(std::optional<int> axis) {
    return std::exchange(lit_handle_, axis) != axis;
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
        topic_ = Topic::Ray;
    });
}

bool Viewer::hasCommand() const {
    const std::size_t count = scene_.items().size();
    return sample_ || (topic_ == Topic::Ray && inspector_.ray() && count > 0) ||
           (topic_ == Topic::Bounds && count > 0) || (topic_ == Topic::Pairs && count > 1) ||
           (topic_ == Topic::Ball && ball_);
}

std::string Viewer::command() const {
    const std::span<const Item> items = scene_.items();
    if (!hasCommand()) {
        return "";
    }
    if (sample_) {
        return fmt::format("kouten sample {}", sample_->entry().name);
    }
    if (topic_ == Topic::Ball && ball_) {
        return bounceCommandFor(items, ball_->settings());
    }
    if (const std::optional<RayReport>& ray = inspector_.ray(); ray && topic_ == Topic::Ray) {
        return castCommandFor(items, ray->query, inspector_.switches().all_hits,
                              setup_.collider_options.quality);
    }
    return topic_ == Topic::Pairs ? collideCommandFor(items)
                                  : infoCommandFor(items[scene_.selection().value_or(0)]);
}

void Viewer::playBounce(const BounceSettings& settings) {
    further_points_ = ball_.emplace(scene_.stage(), settings).outline();
    restitution_ = settings.restitution;
    topic_ = Topic::Ball;
    frameScene();
}

void Viewer::dropBall(const Vec2& pixel) {
    attempt([&] {
        ball_ =
            BouncePlayer(scene_.stage(), ballOver(scene_.stage(), camera_, pixel, restitution_));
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
    reset();
}

void Viewer::playSample(const SampleEntry* entry) {
    sample_.reset();
    Vec2 angles = kHomeAngles;
    if (entry != nullptr) {
        const Framing framing = sample_.emplace(*entry).sample().framing();
        angles = {framing.yaw, framing.pitch};
    }
    is_paused_ = false;
    camera_.turnTo(angles);
    frameScene();
}

void Viewer::togglePause() {
    is_paused_ = (sample_ || ball_) && !is_paused_;
}

void Viewer::step() {
    is_paused_ = sample_ || ball_;
    attempt([&] { playStep(); });
}

void Viewer::reset() {
    attempt([&] {
        if (sample_) {
            sample_->reset();
        } else if (ball_) {
            BounceSettings settings = ball_->settings();
            settings.restitution = restitution_;
            ball_ = BouncePlayer(scene_.stage(), settings);
        }
    });
}

bool Viewer::isMoving() const {
    return !is_paused_ && (sample_ || (ball_ && !ball_->isOver()));
}

void Viewer::advance(double seconds) {
    if (!isMoving()) {
        return;
    }
    try {
        if (sample_) {
            sample_->advance(seconds);
        } else if (ball_) {
            ball_->advance(seconds);
        }
    } catch (const Error& error) {
        notices_.add(NoticeKind::Failure, error.what());
        if (!sample_) {
            removeBall();
        }
        is_paused_ = sample_.has_value();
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
    return loader_.isBusy() || inspector_.isFitting() || inspector_.isRelating();
}

bool Viewer::collect(double patience) {
    bool has_news = true;
    if (awaits_first_items_) {
        has_news = collectItems(patience);
    } else {
        attempt([&] { has_news = collectItems(patience); }, NoticeKind::Failure);
    }
    attempt([&] { has_news |= inspector_.collect(patience); }, NoticeKind::Failure);
    return has_news;
}

void Viewer::finishWork() {
    while (isBusy()) {
        collect(1);
    }
}

void Viewer::setLook(const Look& look) {
    if (std::exchange(look_, look).up != look.up) {
        camera_.turnTo(kHomeAngles);
        frameScene();
    } else {
        layOutAgain();
    }
}

OrbitCamera& Viewer::moveCamera() {
    is_framed_ = false;
    return camera_;
}

bool Viewer::resize(PixelSize size, const Area& free_area) {
    if (size == camera_.size() && free_area == camera_.area()) {
        return false;
    }
    camera_.resize(size, free_area);
    if (is_framed_) {
        camera_.frame(layout_);
    }
    return true;
}

void Viewer::frameScene() {
    layOutAgain();
    if (!sample_) {
        const std::vector<Vec3> points = outlineOfFindings(inspector_, layout_);
        layout_.outline.insert(layout_.outline.end(), points.begin(), points.end());
    }
    camera_.setUp(lookInEffect().up);
    camera_.frame(layout_);
    is_framed_ = true;
}

Frame Viewer::frame(float scale) const {
    // The axes would be taken for the selected object's arrows.
    Look look = lookInEffect();
    look.axes = look.axes && !scene_.movable();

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

    drawItems(scene_, look_, frame);
    if (ball_) {
        ball_->draw(frame);
    }
    if (const std::optional<std::size_t> item = scene_.movable()) {
        drawSelection(scene_.stage().models()[*item], lit_handle_, frame);
    }
    drawFindings(inspector_, layout_, frame);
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
    const std::optional<RayReport>& ray = inspector_.ray();
    return fmt::format("{}{}: {} - Kouten", nameOfScene(scene_.items()), pause,
                       ray ? describe(scene_.stage(), *ray) : "click to fire a ray");
}

bool Viewer::collectItems(double patience) {
    const std::optional<std::vector<Item>> items = loader_.poll(patience);
    if (!items) {
        return false;
    }

    const bool replaces_box = !scene_.items().empty() && scene_.items().front().path.empty();
    scene_.add(*items);
    if (replaces_box) {
        removeBall();
        inspector_.clearRay();
        topic_ = Topic::Ray;
    }
    if (std::exchange(awaits_first_items_, false)) {
        applySetup();
    } else {
        for (const std::string& warning : items->front().mesh->warnings) {
            notices_.add(NoticeKind::Warning, warning);
        }
        if (sample_) {
            playSample(nullptr);
        }
    }
    followScene();
    frameScene();
    return true;
}

void Viewer::applySetup() {
    scene_.select(setup_.selection);
    topic_ = firstTopic(setup_, scene_.items().size());
    if (setup_.ray) {
        inspector_.fire(*setup_.ray);
    }
}

void Viewer::followScene() {
    inspector_.follow();
    if (!is_dragging_) {
        layOutAgain();
    }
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
    layout_ = sample_ ? layOut({}, lookInEffect(), cornersOf(sample_->sample().framing().bounds))
                      : layOut(scene_, look_, further_points_);
}

Look Viewer::lookInEffect() const {
    return sample_ ? Look{.ground = sample_->sample().framing().has_ground, .axes = false} : look_;
}

}  // namespace kouten::app
