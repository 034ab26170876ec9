// What the viewer plays: paths, the ball and the samples.

#include <algorithm>
#include <utility>

#include "app/viewer/ball_drop.h"
#include "app/viewer/viewer.h"

namespace kouten::app {
namespace {

/// A step of the timeline, as a share of its length.
constexpr double kPathStep = 0.01;

}  // namespace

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

}  // namespace kouten::app
