#include <kouten/graphics3d/program.h>

#include <algorithm>
#include <utility>

#include "core/src/geometry/vectors.h"
#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/layout.h"
#include "graphics3d/src/gui/run_limits.h"
#include "graphics3d/src/painting/paint.h"

namespace kouten::graphics3d {
namespace {

/// With the program's own loop over, nothing else would show what the mouse does.
void repaintSteeredScenes(const Call& call) {
    const ObjectTable& objects = call.objects();
    for (const int window : currentContext().session.windows) {
        std::vector<PlacedComponent> components =
            visibleComponents(objects, objects.at<WindowObject>(window));
        components.push_back({window, {}});
        for (const auto& [id, box] : components) {
            auto* const renderer =
                objects.find<RendererObject>(objects.at<ComponentObject>(id).steered_renderer);
            if (renderer != nullptr && findPainting(objects, renderer->graphics)) {
                paintScene(call, *renderer);
            }
        }
    }
}

void attendToWindows(const Call& call) {
    Session& session = currentContext().session;
    showLatestEverywhere();
    handleEvents();
    if (session.options.headless || session.options.frames) {
        closeAllWindows();
        handleEvents();
    }
    while (isAnyWindowShowing()) {
        handleEvents(kInfinity);
        if (std::exchange(session.has_steered, false)) {
            repaintSteeredScenes(call);
        }
        showLatestEverywhere();
    }
}

}  // namespace

void setRunOptions(RunOptions options) {
    if (const std::optional<RunOptions::Size>& size = options.size) {
        Call().guard([&] { checkFrameSize({size->width, size->height}); });
    }
    Session& session = currentContext().session;
    session.clock.makeVirtual(options.headless);
    session.options = std::move(options);
}

void setEventHandlers(EventHandlers handlers) {
    currentContext().session.handlers = std::move(handlers);
}

int runProgram(const std::function<void()>& program) {
    const Call call;
    Session& session = currentContext().session;
    session.exit_status.reset();
    try {
        program();
        if (!session.exit_status) {
            attendToWindows(call);
        }
    } catch (const ProgramExit& exit) {
        session.exit_status = exit.status;
    }
    for (const int window : session.windows) {
        withdraw(call.objects().at<WindowObject>(window));
    }
    return session.exit_status.value_or(0);
}

void exitProgram(int status) {
    throw ProgramExit{status};
}

void sleep(int milliseconds) {
    waitFor(std::chrono::milliseconds(std::max(milliseconds, 0)));
    finishStep(LoopStep::Sleep);
}

std::int64_t time() {
    return currentContext().session.clock.read() / std::chrono::milliseconds(1);
}

std::optional<Image> lastPicture() {
    const Session& session = currentContext().session;
    if (!session.last_shown.layers.empty()) {
        return session.last_shown.compose();
    }
    return session.last_painting ? std::optional(*session.last_painting->image()) : std::nullopt;
}

}  // namespace kouten::graphics3d
