#include "app/viewer/viewer.h"

#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "app/viewer/scenery.h"

namespace kouten::app {
namespace {

/// How many pixels a hand may slip in a click, before it is a drag.
constexpr double kClickSlip = 4;

constexpr double kZoomPerNotch = 0.85;

std::string nameOfStage(const Stage& stage) {
    const std::span<const PlacedModel> models = stage.models();
    if (models.empty()) {
        return "no model";
    }
    const std::string first = std::filesystem::path(models.front().name).filename().string();
    return models.size() == 1 ? first : fmt::format("{} and {} more", first, models.size() - 1);
}

}  // namespace

Viewer::Viewer(const Stage& stage, PixelSize size, const std::optional<BounceSettings>& bounce)
    : stage_(stage), camera_(size) {
    if (bounce) {
        layout_ = layOut(stage, bounce_.emplace(stage, *bounce).outline());
    } else {
        layout_ = layOut(stage);
    }
    camera_.frame(layout_);
}

Viewer::Viewer(const Stage& stage, PixelSize size, const SampleEntry& sample)
    : stage_(stage), sample_(sample), camera_(size) {
    const Viewpoint viewpoint = sample_->sample().viewpoint();
    layout_ = layOut(stage, cornersOf(viewpoint.bounds));
    layout_.outline = cornersOf(viewpoint.bounds);
    camera_.turnTo(viewpoint.yaw, viewpoint.pitch);
    camera_.frame(layout_);
}

bool Viewer::handle(const Event& event) {
    return std::visit([this](const auto& kind) { return this->on(kind); }, event);
}

void Viewer::advance(double seconds) {
    if (bounce_ && isMoving()) {
        bounce_->advance(seconds);
    }
    if (sample_ && isMoving()) {
        sample_->advance(seconds);
    }
}

void Viewer::step() {
    if (bounce_) {
        bounce_->step();
    }
    if (sample_) {
        sample_->sample().step();
    }
}

Frame Viewer::frame() const {
    Frame frame = makeScenery(layout_, camera_);
    if (sample_) {
        frame.lines.clear();
        if (!sample_->sample().viewpoint().has_ground) {
            frame.ground.reset();
        }
        sample_->sample().draw(frame);
        return frame;
    }
    drawStage(stage_, frame);
    if (bounce_) {
        bounce_->draw(frame);
    }
    if (pick_) {
        drawPick(*pick_, layout_, frame);
    }
    return frame;
}

std::string Viewer::title() const {
    return fmt::format("{}{}: {} - Kouten", nameOfStage(stage_), is_paused_ ? " (paused)" : "",
                       pick_ ? describePick(stage_, *pick_) : "click to fire a ray");
}

bool Viewer::on(const ButtonEvent& event) {
    if (event.pressed) {
        press_ = Press{.start = event, .followed = event.position};
        return false;
    }
    if (!press_ || press_->start.button != event.button) {
        return false;
    }

    const bool is_click = event.button == Button::Left && !press_->is_drag;
    if (is_click) {
        pick_ = firePick(stage_, camera_.rayThrough(press_->start.position));
    }
    press_.reset();
    return is_click;
}

bool Viewer::on(const MoveEvent& event) {
    if (!press_) {
        return false;
    }
    const Vec2 drag = event.position - press_->followed;
    if (!press_->is_drag && glm::length(drag) <= kClickSlip) {
        return false;
    }

    if (press_->start.button == Button::Left && !press_->start.shift) {
        camera_.orbit(drag);
    } else {
        camera_.pan(drag);
    }
    press_->is_drag = true;
    press_->followed = event.position;
    is_framed_ = false;
    return true;
}

bool Viewer::on(const ScrollEvent& event) {
    const std::optional<Hit> hit = firePick(stage_, camera_.rayThrough(event.position)).hit;
    camera_.zoom(std::pow(kZoomPerNotch, event.notches),
                 hit ? hit->point : camera_.pointUnder(event.position));
    is_framed_ = false;
    return true;
}

bool Viewer::on(const KeyEvent& event) {
    if (!event.pressed || event.is_repeat) {
        return false;
    }
    switch (event.key) {
        case Key::Enter:
            camera_.frame(layout_);
            is_framed_ = true;
            return true;
        case Key::Space:
            is_paused_ = (bounce_ || sample_) && !is_paused_;
            return bounce_ || sample_;
        case Key::Escape:
            is_finished_ = true;
            return false;
        default:
            return sample_ && sample_->press(event);
    }
}

bool Viewer::on(const RedrawEvent& event) {
    is_visible_ = event.size.width > 0 && event.size.height > 0;
    if (is_visible_ && event.size != camera_.size()) {
        camera_.resize(event.size);
        if (is_framed_) {
            camera_.frame(layout_);
        }
    }
    return is_visible_;
}

bool Viewer::on(const CloseEvent& /*event*/) {
    is_finished_ = true;
    return false;
}

}  // namespace kouten::app
