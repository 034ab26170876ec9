#include "graphics3d/src/framework/layers.h"

#include <memory>
#include <utility>

#include <kouten/graphics3d.h>

#include "graphics3d/src/objects.h"
#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {
namespace {

constexpr Pixel kTransparent{0, 0, 0, 0};

void makeLayer(const Call& call, const FrameworkState& state, FrameworkLayer& layer,
               const Pixel& background) {
    if (layer.renderer == kNull) {
        const PixelSize size = call.get<RendererObject>(state.renderer).size;
        layer.graphics = newGraphics();
        layer.renderer = newGraphics2DRenderer(size.width, size.height, layer.graphics);
    }
    call.get<Renderer2DObject>(layer.renderer).background = background;
    call.guard([&] { paintGraphics2D(layer.renderer); });
}

void requireBackLayer(const Call& call) {
    if (!frameworkState().back.is_on) {
        call.fail("the back layer is off; call setBackgroundRendererState(true) first");
    }
}

}  // namespace

void fitLayers(const Call& call, const FrameworkState& state) {
    const PixelSize size = call.get<RendererObject>(state.renderer).size;
    for (const FrameworkLayer& layer : {state.back, state.front}) {
        if (layer.renderer != kNull) {
            call.guard([&] { setGraphics2DSize(layer.renderer, size.width, size.height); });
        }
    }
}

void wipeLayers(const Call& call, const FrameworkState& state) {
    for (const FrameworkLayer& layer : {state.back, state.front}) {
        if (state.back.is_on && layer.is_on) {
            call.guard([&] { paintGraphics2D(layer.renderer); });
        }
    }
}

void mergeLayers(const Call& call, const FrameworkState& state) {
    if (!state.back.is_on) {
        return;
    }
    std::shared_ptr<Painting>& back = call.get<GraphicsObject>(state.back.graphics).painting;
    Painting::Stack stack{back, call.get<GraphicsObject>(state.graphics).painting};
    if (state.front.is_on) {
        stack.push_back(call.get<GraphicsObject>(state.front.graphics).painting);
    }
    back = call.guard([&] { return std::make_shared<Painting>(std::move(stack)); });
}

void setBackgroundRendererState(bool is_on) {
    const Call call;
    FrameworkState& state = frameworkState();
    if (is_on == state.back.is_on) {
        return;
    }

    // The background moves to the back layer, or the scene would hide that.
    Pixel& background = call.get<RendererObject>(state.renderer).background;
    if (is_on) {
        makeLayer(call, state, state.back, background);
        background = kTransparent;
    } else {
        background = call.get<Renderer2DObject>(state.back.renderer).background;
    }
    state.back.is_on = is_on;
    call.guard([&] { setComponentImage(state.label, state.shownGraphics()); });
}

void setForegroundRendererState(bool is_on) {
    const Call call;
    FrameworkState& state = frameworkState();
    if (is_on && !state.front.is_on) {
        requireBackLayer(call);
        makeLayer(call, state, state.front, kTransparent);
    }
    state.front.is_on = is_on;
}

bool getBackgroundRendererState() {
    return frameworkState().back.is_on;
}

bool getForegroundRendererState() {
    return frameworkState().front.is_on;
}

int getBackgroundRenderer() {
    requireBackLayer(Call());
    return frameworkState().back.renderer;
}

int getForegroundRenderer() {
    requireBackLayer(Call());
    return frameworkState().front.renderer;
}

int getBackgroundGraphics() {
    return frameworkState().back.graphics;
}

int getForegroundGraphics() {
    return frameworkState().front.graphics;
}

}  // namespace kouten::graphics3d
