#include "graphics3d/src/gui/run_limits.h"

#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {
namespace {

/// How many steps a program may take that gets no nearer to its last frame, or has no window left.
constexpr int kPatience = 300;

bool isUnattended(const Session& session) {
    return !session.is_in_framework && (session.options.headless || session.options.frames);
}

bool isTimeToClose(Session& session, LoopStep step) {
    const std::optional<std::uint64_t>& frames = session.options.frames;
    const bool is_done = frames ? step != LoopStep::Paint && session.paints >= *frames
                                : step == LoopStep::Sleep && session.paints > 0;
    return is_done || ++session.idle_steps > kPatience;
}

void applyLimits(Session& session, LoopStep step) {
    if (session.windows.empty()) {
        // A loop that saves many pictures has no need to sleep, so one that does is an animation.
        if (isUnattended(session) && step == LoopStep::Sleep && session.paints > 0 &&
            ++session.idle_steps > kPatience) {
            session.warn("stopped a loop that has no window to close and no last frame in sight");
            exitProgram();
        }
    } else if (!areAllWindowsClosed()) {
        session.steps_after_close = 0;
        if (isUnattended(session) && isTimeToClose(session, step)) {
            closeAllWindows();
            handleEvents();
        }
    } else if ((isUnattended(session) || step == LoopStep::Show) &&
               ++session.steps_after_close > kPatience) {
        exitProgram();
    }
}

}  // namespace

void countPaint(int renderer) {
    ContextData& context = currentContext();
    Session& session = context.session;
    if (session.is_in_framework) {
        return;
    }
    const std::uint64_t paints = ++context.objects.at<RendererObject>(renderer).paints;
    if (session.options.frames && paints > *session.options.frames) {
        closeAllWindows();
        handleEvents();
        exitProgram();
    }
    if (paints > session.paints) {
        session.paints = paints;
        if (session.options.frames) {
            session.idle_steps = 0;
        }
    }
    applyLimits(session, LoopStep::Paint);
}

void finishStep(LoopStep step) {
    Session& session = currentContext().session;
    applyLimits(session, step);
    handleEvents();

    // The user has closed the last window, and the program has no way to learn of it.
    if (!session.is_in_framework && !isUnattended(session) && !session.handlers.onWindowClose &&
        areAllWindowsClosed()) {
        exitProgram();
    }
}

}  // namespace kouten::graphics3d
