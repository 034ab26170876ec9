#pragma once

#include <functional>
#include <string>

#include <kouten/renderer/renderer.h>
#include <kouten/renderer/window.h>

#include "app/viewer/controls.h"
#include "app/viewer/panels/panels.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

/// The viewer in a window. It draws only when something has changed, and sleeps otherwise.
class Session {
public:
    /// The viewer must outlive it. Throws Error if there is no display.
    Session(Viewer& viewer, std::function<void(const std::string&)> warn);

    bool isFinished() const { return is_finished_; }

    /// Waits for something to happen, for this many seconds at most, and deals with it.
    void turn(double longest_wait);

    Window& window() { return window_; }

    const Panels& panels() const { return panels_; }

private:
    double secondsToWait() const;
    void handle(const Event& event);
    void show();
    void drawScene(bool is_draft, const Overlay& overlay);
    void saveScreenshot();

    Viewer& viewer_;
    std::function<void(const std::string&)> warn_;
    Window window_;
    Renderer renderer_;
    Panels panels_;
    Controls controls_;

    std::string title_;
    PixelSize size_;
    double last_time_;

    /// How many frames in a row were slow at full quality.
    int slow_frames_ = 0;

    bool is_scene_stale_ = true;
    bool shows_draft_ = false;
    bool is_visible_ = true;
    bool is_finished_ = false;
};

}  // namespace kouten::app
