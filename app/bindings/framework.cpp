#include <kouten/graphics3d/framework.h>
#include <kouten/graphics3d/old_names.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"

namespace kouten::bindings {
namespace {

/// If the run ends in `exit`, runProgram learns the status by itself.
template <bool CallsOldNames>
void runFrames(script::Runtime& runtime, const Texts& /*arguments*/) {
    graphics3d::FrameworkCallbacks callbacks;
    connect(callbacks.onStart, runtime, "onStart");
    connect(callbacks.onUpdate, runtime, "onUpdate");
    connect(callbacks.onPaint, runtime, "onPaint");
    connect(callbacks.onResize, runtime, "onResize");
    connect(callbacks.onExit, runtime, "onExit");
    runtime.warnOfMisfitCallbacks();

    // These are common words, so other functions may well have them for names.
    if constexpr (CallsOldNames) {
        connect(callbacks.onStart, runtime, "initialize");
        connect(callbacks.onUpdate, runtime, "update");
        connect(callbacks.onPaint, runtime, "paint");
        connect(callbacks.onResize, runtime, "resize");
        connect(callbacks.onExit, runtime, "finalize");
    }
    graphics3d::runFramework(callbacks);
}

void saveFrame(script::Runtime& runtime, const Text& path, const Text& format, double quality) {
    graphics3d::exportFrame(runtime.host().resolve(path), format, quality);
}

}  // namespace

script::Library frameworkLibrary() {
    script::Library library{.name = "graphics3d.Graphics3DFramework",
                            .imports = {"Graphics3D", "Graphics2D", "GUI", "Math"}};
    script::Binder bind(library);
    bind.function("main", runFrames<false>);
    bind.function("export", saveFrame);
    KOUTEN_BIND(getRenderer, int());
    KOUTEN_BIND(getGraphics, int());
    KOUTEN_BIND(getWindow, int());
    KOUTEN_BIND(getImageLabel, int());
    KOUTEN_BIND(getGraphicsLabel, int());
    KOUTEN_BIND(getMainArgument, Texts());
    KOUTEN_BIND(setWindowSize, void(int, int));
    KOUTEN_BIND(setWindowSize, void(const Ints&));
    KOUTEN_BIND(getWindowSize, Ints());
    KOUTEN_BIND(setWindowLocation, void(int, int));
    KOUTEN_BIND(setWindowLocation, void(const Ints&));
    KOUTEN_BIND(getWindowLocation, Ints());
    KOUTEN_BIND(setWindowTitle, void(const Text&));
    KOUTEN_BIND(getWindowTitle, Text());
    KOUTEN_BIND(setMarginTop, void(int));
    KOUTEN_BIND(setMarginBottom, void(int));
    KOUTEN_BIND(setMarginLeft, void(int));
    KOUTEN_BIND(setMarginRight, void(int));
    KOUTEN_BIND(getMarginTop, int());
    KOUTEN_BIND(getMarginBottom, int());
    KOUTEN_BIND(getMarginLeft, int());
    KOUTEN_BIND(getMarginRight, int());
    KOUTEN_BIND(setBackgroundColor, void(int, int, int, int));
    KOUTEN_BIND(setBackgroundColor, void(const Ints&));
    KOUTEN_BIND(getBackgroundColor, Ints());
    KOUTEN_BIND(setMagnification, void(double));
    KOUTEN_BIND(getMagnification, double());
    KOUTEN_BIND(setDirectionalLightVector, void(double, double, double));
    KOUTEN_BIND(setDirectionalLightVector, void(const Floats&));
    KOUTEN_BIND(getDirectionalLightVector, Floats());
    KOUTEN_BIND(setDirectionalLightBrightness, void(double));
    KOUTEN_BIND(setAmbientLightBrightness, void(double));
    KOUTEN_BIND(getDirectionalLightBrightness, double());
    KOUTEN_BIND(getAmbientLightBrightness, double());
    KOUTEN_BIND(setFrameRate, void(double));
    KOUTEN_BIND(getFrameRate, double());
    KOUTEN_BIND(setAnimationWaitMin, void(int));
    KOUTEN_BIND(setAnimationWaitMax, void(int));
    KOUTEN_BIND(getAnimationWaitMin, int());
    KOUTEN_BIND(getAnimationWaitMax, int());
    KOUTEN_BIND(getCurrentFrameRate, double());
    KOUTEN_BIND(getLastFrameTime, int());
    KOUTEN_BIND(setAnimationState, void(bool));
    KOUTEN_BIND(getAnimationState, bool());
    KOUTEN_BIND(setMainLoopState, void(bool));
    KOUTEN_BIND(getMainLoopState, bool());
    KOUTEN_BIND(setPaintGraphics3DState, void(bool));
    KOUTEN_BIND(getPaintGraphics3DState, bool());
    KOUTEN_BIND(setPaintGraphics2DState, void(bool));
    KOUTEN_BIND(getPaintGraphics2DState, bool());
    KOUTEN_BIND(setBackgroundRendererState, void(bool));
    KOUTEN_BIND(getBackgroundRendererState, bool());
    KOUTEN_BIND(getBackgroundRenderer, int());
    KOUTEN_BIND(getBackgroundGraphics, int());
    KOUTEN_BIND(setForegroundRendererState, void(bool));
    KOUTEN_BIND(getForegroundRendererState, bool());
    KOUTEN_BIND(getForegroundRenderer, int());
    KOUTEN_BIND(getForegroundGraphics, int());
    KOUTEN_BIND(render, void());
    KOUTEN_BIND(paintWindow, void());
    return library;
}

script::Library oldFrameworkLibrary() {
    script::Library library{.name = "open.graphics3d.Graphics3DFramework",
                            .imports = {"graphics3d.Graphics3DFramework"}};
    script::Binder(library).function("main", runFrames<true>);
    return library;
}

}  // namespace kouten::bindings
