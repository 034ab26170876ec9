#include "graphics3d/src/painting/paint.h"

#include <memory>

#include "graphics3d/src/painting/frame_builder.h"
#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {

void paintScene(const Call& call, RendererObject& renderer) {
    ContextData& context = currentContext();
    auto& graphics = call.get<GraphicsObject>(renderer.graphics);
    graphics.painting = std::make_shared<Painting>(
        renderer.size, call.guard([&] { return buildFrame(context, renderer); }));
    context.session.last_painting = graphics.painting;
}

void wipePicture(const Call& call, const RendererObject& renderer) {
    call.get<GraphicsObject>(renderer.graphics).painting =
        std::make_shared<Painting>(renderer.size, renderer.background);
}

}  // namespace kouten::graphics3d
