#include "app/viewer/launch.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

#include "app/viewer/item_loading.h"
#include "app/viewer/session.h"
#include "core/src/geometry/vectors.h"
#include "core/src/platform/system.h"

namespace kouten::app {
namespace {

/// In seconds. What loads as quickly as this is there when the window opens, or fails without one.
constexpr double kQuickLoad = 0.25;

/// Lines and text grow with a picture whose shorter side has more pixels than this.
constexpr float kPlainPictureSide = 900;

PixelSize checkedSize(const LaunchOptions& options) {
    const PixelSize size{options.width, options.height};
    checkFrameSize(size);
    return size;
}

/// A driver that is short of memory crashes, or fails with some other cause, such as that EGL is
/// missing. Throws std::bad_alloc unless there is room for about what Mesa takes.
void checkRoomToDraw(PixelSize size) {
    constexpr std::size_t kDriverBytes = std::size_t{450} << 20;
    constexpr std::size_t kBytesPerPixel = 64;

    const std::size_t bytes =
        kDriverBytes + kBytesPerPixel * static_cast<std::size_t>(size.width * size.height);
    if (!hasAddressSpaceFor(bytes)) {
        throw std::bad_alloc();
    }
}

std::optional<Image> runHeadless(Viewer& viewer, const LaunchOptions& options) {
    viewer.settle();
    for (std::uint64_t frame = 0; frame < options.frames.value_or(0); ++frame) {
        viewer.playStep();
    }

    const PixelSize size = viewer.camera().size();
    const float scale =
        std::max(static_cast<float>(std::min(size.width, size.height)) / kPlainPictureSide, 1.0F);
    checkRoomToDraw(size);
    Renderer renderer;
    std::optional<Panels> panels;
    Overlay overlay;
    if (options.panels) {
        Panels& shown = panels.emplace(viewer);
        shown.resize(size, scale);
        shown.update();
        overlay = [&shown] { shown.draw(); };
    }

    renderer.draw(viewer.frame(scale), size, overlay);

    std::vector<std::string> warnings = renderer.takeWarnings();
    for (const Notice& notice : viewer.notices().all()) {
        warnings.push_back(notice.text);
    }
    if (options.warn) {
        std::ranges::for_each(warnings, options.warn);
    }
    return options.screenshot ? std::optional(renderer.capture()) : std::nullopt;
}

std::optional<Image> launch(Viewer& viewer, const LaunchOptions& options) {
    if (options.isHeadless()) {
        return runHeadless(viewer, options);
    }
    viewer.collect(kQuickLoad);
    for (Session session(viewer, options.warn); !session.isFinished();) {
        session.turn(kInfinity);
    }

    // Work in the background cannot be stopped, and writes nothing. A plain exit would destroy
    // statics that it still uses.
    if (viewer.isBusy()) {
        std::quick_exit(EXIT_SUCCESS);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Image> launchView(const LoadItems& load, const LaunchOptions& options) {
    Viewer viewer(checkedSize(options), options.setup, load);
    return launch(viewer, options);
}

std::optional<Image> launchBounce(const LoadItems& load, const BounceSettings& settings,
                                  const LaunchOptions& options) {
    Viewer viewer(checkedSize(options), options.setup, [&](const LoadWatcher& watcher) {
        const std::vector<Item> items = load(watcher);
        return items.empty() ? std::vector{makeBuiltInBox()} : items;
    });
    while (viewer.loading()) {
        viewer.collect(kQuickLoad);
    }
    viewer.playBounce(settings);
    return launch(viewer, options);
}

std::optional<Image> launchSample(std::string_view name, const LaunchOptions& options) {
    Viewer viewer(checkedSize(options), options.setup);
    viewer.playSample(&findSample(name));
    if (options.setup.view_angles) {
        viewer.moveCamera().turnTo(*options.setup.view_angles);
        viewer.frameScene();
    }
    return launch(viewer, options);
}

}  // namespace kouten::app
