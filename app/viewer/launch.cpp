#include "app/viewer/launch.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <memory>

#include <kouten/core/error.h>
#include <kouten/renderer/renderer.h>
#include <kouten/renderer/window.h>

#include "app/viewer/viewer.h"

namespace kouten::app {
namespace {

/// In seconds. It paces the frames where the screen does not.
constexpr double kShortestFrame = 1.0 / 240;

/// In seconds. A longer gap between frames means that the program was stopped, and is not made up.
constexpr double kLongestFrame = 2;

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void show(const Viewer& viewer, Renderer& renderer, const LaunchOptions& options) {
    renderer.draw(viewer.frame(), viewer.camera().size());
    for (const std::string& warning : renderer.takeWarnings()) {
        if (options.warn) {
            options.warn(warning);
        }
    }
}

std::unique_ptr<Window> openWindow(const Viewer& viewer) {
    try {
        return std::make_unique<Window>(viewer.title(), viewer.camera().size());
    } catch (const Error& error) {
        throw Error(std::string(error.what()) + "; use --screenshot FILE.png to draw without one");
    }
}

void runInWindow(Viewer& viewer, const LaunchOptions& options) {
    const std::unique_ptr<Window> window = openWindow(viewer);
    Renderer renderer(*window);
    std::string title = viewer.title();
    double last_time = secondsNow();

    while (!viewer.isFinished()) {
        const bool was_moving = viewer.isMoving();
        const std::vector<Event> events =
            window->waitForEvents(was_moving ? last_time + kShortestFrame - secondsNow()
                                             : std::numeric_limits<double>::infinity());
        const double time = secondsNow();
        viewer.advance(std::min(time - last_time, kLongestFrame));
        last_time = time;

        bool has_changed = was_moving;
        for (const Event& event : events) {
            has_changed |= viewer.handle(event);
        }
        if (has_changed && viewer.isVisible() && !viewer.isFinished()) {
            show(viewer, renderer, options);
            window->present();
            if (title != viewer.title()) {
                title = viewer.title();
                window->setTitle(title);
            }
        }
    }
}

PixelSize checkedSize(const LaunchOptions& options) {
    const PixelSize size{options.width, options.height};
    checkFrameSize(size);
    return size;
}

std::optional<Image> launch(Viewer viewer, const LaunchOptions& options) {
    if (!options.screenshot && !options.frames) {
        runInWindow(viewer, options);
        return std::nullopt;
    }

    Renderer renderer;
    for (std::uint64_t frame = 0; frame < options.frames.value_or(0); ++frame) {
        viewer.step();
    }
    show(viewer, renderer, options);
    return options.screenshot ? std::optional(renderer.capture()) : std::nullopt;
}

}  // namespace

std::optional<Image> launchView(const Stage& stage, const LaunchOptions& options) {
    return launch(Viewer(stage, checkedSize(options)), options);
}

std::optional<Image> launchBounce(const Stage& stage, const BounceSettings& settings,
                                  const LaunchOptions& options) {
    return launch(Viewer(stage, checkedSize(options), settings), options);
}

std::optional<Image> launchSample(std::string_view name, const LaunchOptions& options) {
    const Stage nothing({});
    return launch(Viewer(nothing, checkedSize(options), findSample(name)), options);
}

}  // namespace kouten::app
