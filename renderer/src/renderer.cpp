#include <kouten/renderer/renderer.h>

#include <algorithm>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/renderer/window.h>

#include "renderer/src/backdrop_pass.h"
#include "renderer/src/card_pass.h"
#include "renderer/src/context.h"
#include "renderer/src/gl.h"
#include "renderer/src/gpu_cache.h"
#include "renderer/src/mark_pass.h"
#include "renderer/src/mesh_pass.h"
#include "renderer/src/point_pass.h"
#include "renderer/src/render_target.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten {

void checkFrameSize(PixelSize size) {
    if (std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > kMaxFrameSide) {
        throw Error(fmt::format("cannot draw at size {}x{}: each side must be from 1 to {} pixels",
                                size.width, size.height, kMaxFrameSide));
    }
}

struct Renderer::State {
    explicit State(Window* window)
        : offscreen(window != nullptr ? nullptr : detail::makeOffscreenContext()),
          context(window != nullptr ? window->context() : *offscreen) {}

    /// Null when drawing in a window.
    std::unique_ptr<detail::Context> offscreen;

    detail::Context& context;
    detail::Gl gl = detail::loadGl(context);
    detail::GpuCache cache{gl};
    detail::RenderTarget target{gl};
    detail::ShadowMap shadows{gl};
    detail::BackdropPass backdrop{gl};
    detail::MeshPass meshes{gl, shadows};
    detail::PointPass points{gl};
    detail::MarkPass marks{gl};
    detail::CardPass cards{gl, cache};
};

Renderer::Renderer() : state_(std::make_unique<State>(nullptr)) {}

Renderer::Renderer(Window& window) : state_(std::make_unique<State>(&window)) {}

Renderer::~Renderer() {
    state_->context.makeCurrent();
}

void Renderer::draw(const Frame& frame, PixelSize size, const Overlay& overlay) {
    checkFrameSize(size);
    const detail::View view(frame.camera, size);

    State& state = *state_;
    state.context.makeCurrent();
    state.cache.sweep();
    state.meshes.prepare(frame, view, state.cache);
    state.marks.prepare(frame, view);
    state.cards.prepare(frame, view);
    state.shadows.aim(frame, view);
    state.shadows.update(state.meshes.casters(), [&] { state.meshes.drawShadows(); });

    state.target.begin(size, frame.is_draft);
    state.gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    state.backdrop.draw(frame, view, state.shadows);
    state.points.draw(frame, view);
    state.meshes.drawOpaque();
    state.marks.draw(view, state.meshes.hasTranslucent() || state.cards.hasAnyAmongSurfaces());
    state.cards.drawAmongSurfaces();
    state.meshes.drawTranslucent(view);
    state.cards.drawOnTop();
    state.target.finish();
    redrawOverlay(overlay);
}

void Renderer::redrawOverlay(const Overlay& overlay) {
    State& state = *state_;
    state.context.makeCurrent();
    state.target.setOverlay(overlay);
    if (!state.offscreen) {
        state.target.copyToWindow();
    }
    detail::checkGl(state.gl);
}

Image Renderer::capture() {
    state_->context.makeCurrent();
    return state_->target.read();
}

std::vector<std::string> Renderer::takeWarnings() {
    return state_->cache.takeWarnings();
}

}  // namespace kouten
