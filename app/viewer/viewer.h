#pragma once

#include <optional>
#include <string>

#include <kouten/renderer/events.h>
#include <kouten/renderer/frame.h>

#include "app/stage/stage.h"
#include "app/viewer/bounce_player.h"
#include "app/viewer/layout.h"
#include "app/viewer/orbit_camera.h"
#include "app/viewer/pick.h"
#include "app/viewer/sample_player.h"

namespace kouten::app {

/// All that the viewer does, apart from any window: events and time go in, and frames come out.
class Viewer {
public:
    /// The stage must outlive it. With settings, a ball bounces on the stage.
    Viewer(const Stage& stage, PixelSize size, const std::optional<BounceSettings>& bounce = {});
    Viewer(const Stage& stage, PixelSize size, const SampleEntry& sample);

    /// Returns whether the picture or the title must be shown anew.
    bool handle(const Event& event);

    /// Whether the picture changes by itself as time passes.
    bool isMoving() const { return (bounce_ || sample_) && !is_paused_ && is_visible_; }

    bool isVisible() const { return is_visible_; }

    bool isFinished() const { return is_finished_; }

    /// Lets real time pass, if it is moving.
    void advance(double seconds);

    /// One update of a run without a window.
    void step();

    Frame frame() const;
    std::string title() const;

    const OrbitCamera& camera() const { return camera_; }

    /// The ray that was fired last.
    const std::optional<Pick>& pick() const { return pick_; }

private:
    /// A button that is held down.
    struct Press {
        ButtonEvent start;

        /// Where the camera has followed the pointer to.
        Vec2 followed;

        bool is_drag = false;
    };

    bool on(const ButtonEvent& event);
    bool on(const MoveEvent& event);
    bool on(const ScrollEvent& event);
    bool on(const KeyEvent& event);

    bool on(const DropEvent& /*event*/) { return false; }

    bool on(const RelocateEvent& /*event*/) { return false; }

    bool on(const RedrawEvent& event);
    bool on(const CloseEvent& event);

    const Stage& stage_;
    std::optional<BouncePlayer> bounce_;
    std::optional<SamplePlayer> sample_;
    Layout layout_;
    OrbitCamera camera_;
    std::optional<Press> press_;
    std::optional<Pick> pick_;

    /// Until the user moves the camera, the scene is framed again when the window changes size.
    bool is_framed_ = true;

    bool is_paused_ = false;
    bool is_visible_ = true;
    bool is_finished_ = false;
};

}  // namespace kouten::app
