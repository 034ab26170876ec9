#include <kouten/graphics3d/graphics.h>
#include <kouten/graphics3d/graphics2d.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"

namespace kouten::bindings {
namespace {

int loadPicture(script::Runtime& runtime, const Text& path) {
    return graphics3d::newGraphics(runtime.host().resolve(path));
}

void savePicture(script::Runtime& runtime, int graphics, const Text& path, const Text& format) {
    graphics3d::exportGraphics(graphics, runtime.host().resolve(path), format);
}

void savePictureWithQuality(script::Runtime& runtime, int graphics, const Text& path,
                            const Text& format, double quality) {
    graphics3d::exportGraphics(graphics, runtime.host().resolve(path), format, quality);
}

}  // namespace

script::Library graphicsLibrary() {
    script::Library library{.name = "Graphics"};
    script::Binder bind(library);
    KOUTEN_BIND(newGraphics, int());
    KOUTEN_BIND(newGraphics, int(int));
    KOUTEN_BIND(newGraphics, int(const Ints3&));
    KOUTEN_BIND(newGraphics, int(const Ints2&, const Ints2&, const Ints2&, const Ints2&));
    KOUTEN_BIND(newGraphics, int(int, int, int, bool));
    KOUTEN_BIND(newGraphics, int(int, int, int, int, int));
    KOUTEN_BIND(newGraphics, int(int, const Ints&, const Ints&));
    KOUTEN_BIND(newGraphics, int(int, int, int, int, int, int, int, int, int));
    KOUTEN_BIND(setGraphicsPixel, void(int, const Ints3&));
    KOUTEN_BIND(setGraphicsPixel,
                void(int, const Ints2&, const Ints2&, const Ints2&, const Ints2&));
    KOUTEN_BIND(deleteGraphics, void(int));
    KOUTEN_BIND(getGraphicsWidth, int(int));
    KOUTEN_BIND(getGraphicsHeight, int(int));
    KOUTEN_BIND(getGraphicsPixel, Ints3(int));
    KOUTEN_BIND(getGraphicsPixelRed, Ints2(int));
    KOUTEN_BIND(getGraphicsPixelGreen, Ints2(int));
    KOUTEN_BIND(getGraphicsPixelBlue, Ints2(int));
    KOUTEN_BIND(getGraphicsPixelAlpha, Ints2(int));
    bind.function("newGraphics", loadPicture);
    bind.function("exportGraphics", savePicture);
    bind.function("exportGraphics", savePictureWithQuality);
    return library;
}

script::Library graphics2dLibrary() {
    script::Library library{.name = "Graphics2D", .imports = {"Graphics"}};
    script::Binder bind(library);
    KOUTEN_BIND(newGraphics2DRenderer, int(int, int, int));
    KOUTEN_BIND(deleteGraphics2DRenderer, void(int));
    KOUTEN_BIND(setGraphics2DColor, void(int, int, int, int, int));
    KOUTEN_BIND(setGraphics2DColor, void(int, const Ints&));
    KOUTEN_BIND(setGraphics2DSize, void(int, int, int));
    KOUTEN_BIND(paintGraphics2D, void(int));
    KOUTEN_BIND(clearGraphics2D, void(int));
    KOUTEN_BIND(setDrawColor, void(int, int, int, int, int));
    KOUTEN_BIND(setDrawColor, void(int, const Ints&));
    KOUTEN_BIND(setDrawFontSize, void(int, int));
    KOUTEN_BIND(drawPoint, void(int, int, int, int, bool));
    KOUTEN_BIND(drawLine, void(int, int, int, int, int));
    KOUTEN_BIND(drawRectangle, void(int, int, int, int, int, bool));
    KOUTEN_BIND(drawRect, void(int, int, int, int, int, bool));
    KOUTEN_BIND(drawEllipse, void(int, int, int, int, int, bool));
    KOUTEN_BIND(drawOval, void(int, int, int, int, int, bool));
    KOUTEN_BIND(drawText, void(int, int, int, const Text&));
    KOUTEN_BIND(drawText, void(int, int, int, int, int, const Text&));
    return library;
}

}  // namespace kouten::bindings
