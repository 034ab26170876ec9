#pragma once

// What the commands that draw call. Nothing touches OpenGL before one of these functions runs.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <kouten/core/image.h>

#include "app/stage/bounce.h"
#include "app/stage/viewer_setup.h"
#include "app/viewer/item.h"

namespace kouten::app {

/// With `screenshot` or `frames` the run is headless: it opens no window and needs no display.
struct LaunchOptions {
    /// Of the window or the screenshot.
    int width = 1280;
    int height = 800;

    /// Whether to return a picture of the last frame.
    bool screenshot = false;

    /// Whether that picture shows the panels. A window always has them.
    bool panels = false;

    /// Stop after this many updates, without waiting between them. A bounce's update is one step.
    std::optional<std::uint64_t> frames;

    /// Is told, one line at a time, of trouble that does not end the run, such as a bad texture.
    std::function<void(const std::string&)> warn;

    ViewerSetup setup = {};

    bool isHeadless() const { return screenshot || frames; }
};

/// Each returns when its window is closed or its frames are done, with a picture if one was asked
/// for. They throw Error if a window is needed and there is no display (the message names
/// --screenshot), if OpenGL 3.3 is missing, for a size that cannot be drawn, and if the loading
/// fails; and std::bad_alloc if the driver would run out of memory. With no items, the ball bounces
/// on the built-in box.
///
/// If the window is closed during work in the background, they end the process instead of waiting.
std::optional<Image> launchView(const LoadItems& load, const LaunchOptions& options);
std::optional<Image> launchBounce(const LoadItems& load, const BounceSettings& settings,
                                  const LaunchOptions& options);
std::optional<Image> launchSample(std::string_view name, const LaunchOptions& options);

}  // namespace kouten::app
