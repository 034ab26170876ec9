#include "graphics3d/src/framework/state.h"

#include <algorithm>
#include <memory>

#include <kouten/graphics3d.h>

#include "graphics3d/src/framework/layers.h"
#include "graphics3d/src/gui/window_object.h"
#include "graphics3d/src/painting/paint.h"

namespace kouten::graphics3d {
namespace {

FrameworkState makeFramework() {
    constexpr int kWidth = 800;
    constexpr int kHeight = 600;

    FrameworkState state;
    state.graphics = newGraphics();
    state.renderer = newGraphics3DRenderer(kWidth, kHeight, state.graphics);
    setGraphics3DColor(state.renderer, 255, 255, 255, 255);
    clearGraphics3D(state.renderer, false, false, false);

    state.directional_light = newDirectionalLight(1.2, 1.5, 1, 0.5);
    state.ambient_light = newAmbientLight(0, 0, 0, 0.5);
    mountLight(state.directional_light, state.renderer);
    mountLight(state.ambient_light, state.renderer);

    state.window = newWindow(0, 0, kWidth, kHeight, "Graphics3D Window");
    state.label = newImageLabel(0, 0, kWidth, kHeight, state.graphics);
    mountComponent(state.label, state.window);
    setGraphics3DDefaultEventHandler(state.renderer, state.label);
    state.fitted_size = {getComponentWidth(state.window), getComponentHeight(state.window)};
    return state;
}

}  // namespace

FrameworkState& frameworkState() {
    std::shared_ptr<FrameworkState>& state = currentContext().session.framework;
    if (!state) {
        state = std::make_shared<FrameworkState>(makeFramework());
    }
    return *state;
}

void fitPicture(const Call& call) {
    FrameworkState& state = frameworkState();
    state.fitted_size = windowOf(call, state.window).size;
    state.is_resize_due = true;

    ComponentObject& label = labelOf(call, state.label);
    label.location = {state.margin_left, state.margin_top};
    label.size = {std::max(state.fitted_size.width - state.margin_left - state.margin_right, 1),
                  std::max(state.fitted_size.height - state.margin_top - state.margin_bottom, 1)};

    auto& renderer = call.get<RendererObject>(state.renderer);
    if (renderer.size != label.size) {
        // The optical axis stays as far from the middle as the program or the mouse has put it.
        if (renderer.chosen_center) {
            *renderer.chosen_center += Vec2(label.size.width - renderer.size.width,
                                            label.size.height - renderer.size.height) /
                                       2.0;
        }
        renderer.size = label.size;
        wipePicture(call, renderer);
        fitLayers(call, state);
    }
}

}  // namespace kouten::graphics3d
