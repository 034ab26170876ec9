#include "graphics3d/src/painting/paint.h"

#include <memory>

#include <kouten/graphics3d/renderer.h>

#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/gui/run_limits.h"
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

void paintGraphics3D(int renderer) {
    const Call call;
    call.get<RendererObject>(renderer);
    countPaint(renderer);  // A handler may delete the renderer.
    paintScene(call, call.get<RendererObject>(renderer));
}

void clearGraphics3D(int renderer, bool shapes, bool lights, bool coordinates) {
    const Call call;
    const auto& object = call.get<RendererObject>(renderer);
    wipePicture(call, object);
    if (shapes) {
        demountAll(call.objects(), object, Kind::Model);
        demountAll(call.objects(), object, Kind::Polygon);
    }
    if (lights) {
        demountAll(call.objects(), object, Kind::Light);
    }
    if (coordinates) {
        demountAll(call.objects(), object, Kind::Coordinate);
    }
}

}  // namespace kouten::graphics3d
