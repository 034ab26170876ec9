#include <algorithm>
#include <utility>

#include <kouten/graphics3d/framework.h>

#include "graphics3d/src/framework/layers.h"
#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/run_limits.h"
#include "graphics3d/src/painting/paint.h"

namespace kouten::graphics3d {
namespace {

/// In seconds. It keeps the time of a frame within the range of the clock.
constexpr double kLongestFrameTime = 1e6;

/// Wipes the layers if that is the framework's to do, and paints the scene if asked to.
void startPicture(const Call& call, const FrameworkState& state, bool paints_scene) {
    if (state.paints_2d) {
        wipeLayers(call, state);
    }
    if (paints_scene) {
        paintScene(call, call.get<RendererObject>(state.renderer));
    }
}

void writeExports(const Call& call, FrameworkState& state) {
    for (const ImageFile& file : std::exchange(state.exports, {})) {
        const auto& graphics = call.get<GraphicsObject>(state.shownGraphics());
        Call("export").guard([&] { file.write(*graphics.painting->image()); });
    }
}

/// What follows the drawing of the scene.
void finishPicture(const Call& call, FrameworkState& state) {
    if (state.on_paint && !state.is_in_on_paint) {
        const RaisedFlag in_on_paint(state.is_in_on_paint);
        state.on_paint(state.renderer);
    }
    mergeLayers(call, state);
    writeExports(call, state);
}

class FrameLoop {
public:
    FrameLoop(const Call& call, const FrameworkCallbacks& callbacks)
        : call_(call), callbacks_(callbacks) {
        state_.on_paint = callbacks.onPaint;
        if (std::exchange(windowOf(call, state_.window).is_closed, false)) {
            state_.is_looping = true;
        }
    }

    ~FrameLoop() {
        state_.on_paint = nullptr;
        if (WindowObject* const window = findWindow(call_.objects(), state_.window)) {
            withdraw(*window);
            window->is_closed = true;
        }
    }

    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;

    void run() {
        invoke(callbacks_.onStart);
        settleLayout();
        drawAndShow();
        handleEvents();

        const RunOptions& options = session_.options;
        const std::uint64_t frames = options.frames.value_or(options.headless ? 1 : UINT64_MAX);
        for (std::uint64_t frame = 0; frame < frames && goesOn(); ++frame) {
            runFrame();
        }
        state_.is_looping = false;
        invoke(callbacks_.onExit);
    }

    /// An export that was asked for is not lost because no frame came after it.
    void drawForExports() {
        if (!state_.exports.empty()) {
            // The layers keep what the last onPaint drew, as the program has ended.
            if (!state_.back.is_on || !has_shown_) {
                drawScene();
                mergeLayers(call_, state_);
            }
            writeExports(call_, state_);
        }
    }

private:
    void invoke(const std::function<void(int)>& callback) const {
        if (callback) {
            callback(state_.renderer);
        }
    }

    const WindowObject* openWindow() const {
        const WindowObject* const window = findWindow(call_.objects(), state_.window);
        return window != nullptr && !window->is_closed ? window : nullptr;
    }

    bool goesOn() const { return state_.is_looping && openWindow() != nullptr; }

    /// Returns whether the layout has changed.
    bool settleLayout() {
        if (const WindowObject* window = openWindow();
            window != nullptr && window->size != state_.fitted_size) {
            fitPicture(call_);
        }
        const bool has_changed = state_.is_resize_due;
        if (has_changed) {
            invoke(callbacks_.onResize);
            state_.is_resize_due = false;
        }
        return has_changed;
    }

    void drawScene() { startPicture(call_, state_, state_.paints_3d); }

    void show() {
        if (openWindow() != nullptr) {
            showLatest(state_.window);
        }
    }

    void drawAndShow() {
        drawScene();
        finishPicture(call_, state_);
        show();
        has_shown_ = true;
    }

    void runFrame() {
        const Clock::Duration start = session_.clock.read();
        const bool is_resized = settleLayout();
        if (state_.is_animating) {
            invoke(callbacks_.onUpdate);
            drawAndShow();
        } else {
            // Only onPaint can fill the layers again.
            if (is_resized && state_.back.is_on) {
                drawAndShow();
            } else if (is_resized) {
                drawScene();
                show();
            }
            writeExports(call_, state_);
        }

        const auto period = std::chrono::ceil<Clock::Duration>(
            std::chrono::duration<double>(std::min(1 / state_.frame_rate, kLongestFrameTime)));
        const Clock::Duration left = start + period - session_.clock.read();
        if (goesOn()) {
            waitFor(std::max(std::min(left, state_.longest_wait), state_.shortest_wait));
        }
        state_.last_frame_time = session_.clock.read() - start;
    }

    const Call& call_;
    const FrameworkCallbacks& callbacks_;
    Session& session_ = currentContext().session;
    FrameworkState& state_ = frameworkState();
    bool has_shown_ = false;
};

}  // namespace

int runFramework(const FrameworkCallbacks& callbacks) {
    const Call call;
    Session& session = currentContext().session;
    if (session.is_in_framework) {
        call.fail("the framework is running already");
    }
    const RaisedFlag in_framework(session.is_in_framework);
    FrameLoop loop(call, callbacks);
    int status = 0;
    try {
        loop.run();
    } catch (const ProgramExit& exit) {
        status = exit.status;
        session.exit_status = status;
    }
    loop.drawForExports();
    return status;
}

void render() {
    const Call call;
    startPicture(call, frameworkState(), true);
    finishPicture(call, frameworkState());
}

void paintWindow() {
    const int window = frameworkState().window;
    windowOf(Call(), window);
    showLatest(window);
    finishStep(LoopStep::Show);
}

void exportFrame(const std::string& path, const std::string& format, double quality) {
    Call("export").guard([&] { frameworkState().exports.emplace_back(path, format, quality); });
}

}  // namespace kouten::graphics3d
