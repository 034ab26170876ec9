#include <kouten/graphics3d/renderer.h>

#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/gui/window_object.h"
#include "graphics3d/src/painting/paint.h"

namespace kouten::graphics3d {
namespace {

constexpr double kFirstCameraDistance = 10;

}  // namespace

// Painting and clearing are with the pictures, and the mouse camera with the windows.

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

}  // namespace kouten::graphics3d
