#include "app/viewer/session.h"

#include <algorithm>
#include <utility>

#include <kouten/core/error.h>

#include "app/samples/kit/stopwatch.h"
#include "app/viewer/snapshot.h"

namespace kouten::app {
namespace {

// All in seconds.

/// It paces the frames where the screen does not.
constexpr double kShortestFrame = 1.0 / 240;

/// A longer gap between frames means that the program was stopped, and is not made up.
constexpr double kLongestFrame = 2;

/// How often background work is looked in on.
constexpr double kBusyInterval = 1.0 / 30;

/// How long a frame waits for an answer, so that a quick one is not a frame late.
constexpr double kAnswerPatience = 0.008;

/// After a few frames as slow as this, whatever moves is drawn as a draft.
constexpr double kSlowFrame = 1.0 / 25;
constexpr int kSlowFramesBeforeDrafts = 3;

Window openWindow(const Viewer& viewer) {
    try {
        return {viewer.title(), viewer.camera().size()};
    } catch (const Error& error) {
        throw Error(std::string(error.what()) + "; use --screenshot FILE.png to draw without one");
    }
}

}  // namespace

Session::Session(Viewer& viewer, std::function<void(const std::string&)> warn)
    : viewer_(viewer),
      warn_(std::move(warn)),
      window_(openWindow(viewer)),
      renderer_(window_),
      panels_(viewer, {.copy = [this](const std::string& text) { window_.setClipboard(text); },
                       .paste = [this] { return window_.clipboard(); }}),
      controls_(viewer),
      title_(viewer.title()),
      size_(window_.size()),
      last_time_(secondsNow()) {
    panels_.resize(size_, window_.contentScale());
}

void Session::turn(double longest_wait) {
    const bool was_moving = viewer_.isMoving() && is_visible_;
    const double before_waiting = secondsNow();
    const std::vector<Event> events =
        window_.waitForEvents(std::min(secondsToWait(), longest_wait));
    const double seconds = secondsNow() - last_time_;
    last_time_ += seconds;
    controls_.wait(last_time_ - before_waiting);
    viewer_.notices().advance(seconds);
    panels_.advance(seconds);
    if (was_moving) {
        viewer_.advance(std::min(seconds, kLongestFrame));
        is_scene_stale_ = true;
    }

    for (const Event& event : events) {
        handle(event);
    }
    is_scene_stale_ |= viewer_.collect(kAnswerPatience);
    if (is_visible_ && !is_finished_) {
        show();
    }
}

double Session::secondsToWait() const {
    double seconds = viewer_.notices().secondsLeft();
    if (viewer_.isBusy() || panels_.isHeld()) {
        seconds = std::min(seconds, kBusyInterval);
    }
    if (is_visible_ && (viewer_.isMoving() || is_scene_stale_)) {
        seconds = std::min(seconds, last_time_ + kShortestFrame - secondsNow());
    }
    return seconds;
}

void Session::handle(const Event& event) {
    if (const auto* redraw = std::get_if<RedrawEvent>(&event)) {
        is_visible_ = redraw->size.width > 0 && redraw->size.height > 0;
        if (is_visible_) {
            size_ = redraw->size;
            panels_.resize(size_, window_.contentScale());
            is_scene_stale_ = true;
        }
    } else if (std::holds_alternative<CloseEvent>(event)) {
        is_finished_ = !viewer_.hasUnsavedChanges();
        panels_.askToQuit();
    } else if (!panels_.handle(event)) {
        viewer_.attempt([&] { is_scene_stale_ |= controls_.handle(event); });
    }
}

void Session::show() {
    const PanelNews news = panels_.update();
    if (news.asks_to_quit) {
        is_finished_ = true;
        return;
    }
    if (news.asks_for_screenshot) {
        saveScreenshot();
    }

    const bool is_draft = slow_frames_ >= kSlowFramesBeforeDrafts &&
                          (viewer_.isMoving() || controls_.isDragging() || panels_.isSliding());
    const bool draws_scene = std::exchange(is_scene_stale_, false) || news.has_acted ||
                             news.asks_for_screenshot || (shows_draft_ && !is_draft);
    const Overlay overlay = [this] { panels_.draw(); };
    if (draws_scene) {
        const double start = secondsNow();
        if (!viewer_.attempt([&] { drawScene(is_draft, overlay); }, NoticeKind::Failure)) {
            // The panels alone still let the user undo, or save.
            panels_.update();
            renderer_.draw(Frame(), size_, overlay);
        }
        window_.present();
        if (!is_draft) {
            slow_frames_ = secondsNow() - start > kSlowFrame ? slow_frames_ + 1 : 0;
        }
    } else if (news.looks_different) {
        renderer_.redrawOverlay(overlay);
        window_.present();
    }

    if (std::string title = viewer_.title(); title != title_) {
        title_ = std::move(title);
        window_.setTitle(title_);
    }
}

void Session::drawScene(bool is_draft, const Overlay& overlay) {
    Frame frame = viewer_.frame(window_.contentScale());
    frame.is_draft = is_draft;
    shows_draft_ = is_draft;
    renderer_.draw(frame, size_, overlay);

    for (const std::string& warning : renderer_.takeWarnings()) {
        viewer_.notices().add(NoticeKind::Warning, warning);
        is_scene_stale_ = true;
        if (warn_) {
            warn_(warning);
        }
    }
}

void Session::saveScreenshot() {
    viewer_.attempt([&] {
        drawScene(false, {});
        const Image picture = cropped(renderer_.capture(), viewer_.camera().area());
        const std::filesystem::path path = saveSnapshot(picture, std::filesystem::current_path());
        viewer_.notices().add(NoticeKind::News, "Saved " + path.string());
    });
    panels_.update();
}

}  // namespace kouten::app
