#include <kouten/graphics3d/renderer.h>

#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/gui/run_limits.h"
#include "graphics3d/src/gui/window_object.h"
#include "graphics3d/src/painting/paint.h"

namespace kouten::graphics3d {
namespace {

constexpr double kFirstCameraDistance = 10;

}  // namespace

int newGraphics3DRenderer(int width, int height, int graphics) {
    const Call call;
    const PixelSize size = grantSize(call, width, height);
    call.get(graphics, Kind::Graphics);

    const int id = call.add(RendererObject());
    CoordinateObject system;
    system.renderer = id;

    auto& renderer = call.get<RendererObject>(id);
    renderer.graphics = graphics;
    renderer.size = size;
    renderer.view = call.add(system);
    system.to_parent.origin.z = -kFirstCameraDistance;
    renderer.world = call.add(system);
    attach(call.objects(), Kind::Coordinate, renderer.world, renderer.view);
    wipePicture(call, renderer);
    return id;
}

void deleteGraphics3DRenderer(int renderer) {
    const Call call;
    const auto& object = call.get<RendererObject>(renderer);
    destroy(call.objects(), Kind::Coordinate, object.world);
    destroy(call.objects(), Kind::Coordinate, object.view);
    call.objects().remove(renderer);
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

void setGraphics3DColor(int renderer, int red, int green, int blue, int alpha) {
    setGraphics3DColor(renderer, {red, green, blue, alpha});
}

void setGraphics3DColor(int renderer, const std::vector<int>& rgba) {
    const Call call;
    auto& object = call.get<RendererObject>(renderer);
    object.background = call.color(rgba);
}

void setGraphics3DSize(int renderer, int width, int height) {
    const Call call;
    auto& object = call.get<RendererObject>(renderer);
    call.get(object.graphics, Kind::Graphics);
    if (const PixelSize size = grantSize(call, width, height); size != object.size) {
        object.size = size;
        wipePicture(call, object);
    }
}

void setGraphics3DDefaultEventHandler(int renderer, int component) {
    const Call call;
    call.get<RendererObject>(renderer);
    call.get<ComponentObject>(component).steered_renderer = renderer;
}

}  // namespace kouten::graphics3d
