#include "graphics3d/src/gui/desktop.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "graphics3d/src/face.h"
#include "graphics3d/src/gui/layout.h"
#include "graphics3d/src/gui/window_events.h"

namespace kouten::graphics3d {
namespace {

/// In seconds. Only one window can be waited on, so the others are looked at this often.
constexpr double kLongestSharedWait = 0.02;

WindowObject& liveWindow(int id) {
    return currentContext().objects.at<WindowObject>(id);
}

WindowContents latestContents(const ObjectTable& objects, const WindowObject& window) {
    WindowContents contents{.size = window.size};
    for (const auto& [id, box] : visibleComponents(objects, window)) {
        const auto& component = objects.at<ComponentObject>(id);
        if (auto painting = findPainting(objects, component.graphics);
            painting || component.widget) {
            contents.layers.push_back({box, std::move(painting), component.widget});
        }
    }
    return contents;
}

std::unique_ptr<Screen> openScreen(const WindowObject& window) {
    // At 0,0 the title bar would be off the screen, so there the desktop chooses.
    WindowOptions options{.grows_on_dense_screens = false};
    if (window.location != PixelPoint(0)) {
        options.position = Vec2(window.location);
    }
    try {
        return std::make_unique<Screen>(window.title, window.size, options);
    } catch (const Error& error) {
        throw Error(std::string(error.what()) +
                    "; a headless run needs none, as with kouten run --screenshot FILE.png");
    }
}

/// Returns whether it has come on to the desktop just now.
bool openIfDue(int id) {
    Session& session = currentContext().session;
    WindowObject& window = liveWindow(id);
    if (window.is_showing || window.is_closed || !window.is_visible) {
        return false;
    }
    if (!session.options.headless) {
        window.screen = openScreen(window);
        window.density = window.screen->window().pixelsPerUnit();
    }
    window.is_showing = true;
    if (!std::exchange(window.has_opened, true)) {
        session.notify(&EventHandlers::onWindowOpen, id);
    }
    session.notify(&EventHandlers::onWindowShow, id);
    return true;
}

void presentContents(WindowObject& window) {
    if (!window.screen || window.is_iconified) {
        return;
    }
    Screen& screen = *window.screen;
    const PixelSize real = window.toRealPixels(window.size);
    if (std::optional<Frame> frame = window.shown.asFrame();
        frame && screen.window().size() == real) {
        frame->pixel_scale = static_cast<float>(window.density);
        screen.renderer().draw(*frame, real);
        screen.window().present();
        currentContext().session.passOnWarnings(screen.renderer());
    } else {
        const Image whole = window.shown.compose();
        screen.window().present(
            real == window.size ? whole
                                : kouten::detail::resized(whole, real.width, real.height, false),
            Vec2(0), Color(toRgba(kWindowGrey)));
    }
}

/// Pictures wait for paintComponent, but a widget shows each change by itself.
bool hasChangedWidgets(const WindowObject& window) {
    const auto widgets_of = [](WindowContents contents) {
        std::erase_if(contents.layers,
                      [](const WindowContents::Layer& layer) { return !layer.widget; });
        return std::move(contents.layers);
    };
    return window.is_showing &&
           widgets_of(latestContents(currentContext().objects, window)) != widgets_of(window.shown);
}

/// Returns whether the contents have changed.
bool takeLatestContents(WindowObject& window) {
    ContextData& context = currentContext();
    WindowContents latest = latestContents(context.objects, window);
    if (latest == window.shown) {
        return false;
    }
    window.shown = std::move(latest);
    if (!window.shown.layers.empty()) {
        context.session.last_shown = window.shown;
    }
    return true;
}

/// Returns whether there was a real window to wait on.
bool receiveEvents(double seconds) {
    const std::vector<int>& windows = currentContext().session.windows;
    if (windows.size() > 1) {
        seconds = std::min(seconds, kLongestSharedWait);
    }
    bool has_waited = false;
    for (const int id : windows) {
        if (const std::unique_ptr<Screen>& screen = liveWindow(id).screen) {
            receive(id, screen->window().waitForEvents(has_waited ? 0 : seconds));
            has_waited = true;
        }
    }
    return has_waited;
}

void callHandlers(Session& session) {
    if (session.is_in_handler) {
        return;
    }
    const RaisedFlag in_handler(session.is_in_handler);
    while (!session.notices.empty()) {
        const std::function<void()> notice = std::move(session.notices.front());
        session.notices.pop_front();
        notice();
    }
}

}  // namespace

void showLatest(int window) {
    const bool is_new = openIfDue(window);
    WindowObject& object = liveWindow(window);

    // A run that closes its windows after a count of paints must still show the last of those.
    const bool is_counted = currentContext().session.options.frames.has_value();
    if ((!object.is_closed || is_counted) && (takeLatestContents(object) || is_new)) {
        presentContents(object);
    }
}

void showLatestEverywhere() {
    std::ranges::for_each(currentContext().session.windows, showLatest);
}

void showAgain(int window) {
    takeLatestContents(liveWindow(window));
    presentContents(liveWindow(window));
}

void withdraw(WindowObject& window) {
    window.screen.reset();
    window.is_showing = false;
    window.is_iconified = false;
    window.pointer = {};
}

void closeWindow(int window) {
    WindowObject& object = liveWindow(window);
    if (!std::exchange(object.is_closed, true)) {
        withdraw(object);
        takeLatestContents(object);
        currentContext().session.notify(&EventHandlers::onWindowClose, window);
    }
}

void closeAllWindows() {
    for (const int id : currentContext().session.windows) {
        openIfDue(id);
        closeWindow(id);
    }
}

bool isAnyWindowShowing() {
    return std::ranges::any_of(currentContext().session.windows,
                               [](int id) { return liveWindow(id).is_showing; });
}

bool areAllWindowsClosed() {
    const std::vector<int>& windows = currentContext().session.windows;
    return !windows.empty() &&
           std::ranges::all_of(windows, [](int id) { return liveWindow(id).is_closed; });
}

void handleEvents(double seconds) {
    Session& session = currentContext().session;
    for (const int id : session.windows) {
        if (openIfDue(id) || hasChangedWidgets(liveWindow(id))) {
            showAgain(id);
        }
    }
    if (!session.notices.empty() && !session.is_in_handler) {
        seconds = 0;
    }
    if (!receiveEvents(seconds) && seconds > 0) {
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    }
    callHandlers(session);
}

void waitFor(Clock::Duration duration) {
    Session& session = currentContext().session;
    if (session.options.headless) {
        session.clock.skip(duration);
        handleEvents();
        return;
    }
    const bool were_closed = areAllWindowsClosed();
    const Clock::Duration end = session.clock.read() + duration;
    do {
        handleEvents(std::chrono::duration<double>(end - session.clock.read()).count());
    } while (session.clock.read() < end && (were_closed || !areAllWindowsClosed()));
}

}  // namespace kouten::graphics3d
