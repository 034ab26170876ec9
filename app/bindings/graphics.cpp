#include <kouten/graphics3d/graphics.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"

namespace kouten::bindings {
namespace {

int loadPicture(script::Runtime& runtime, const Text& path) {
    return graphics3d::newGraphics(resolvePath(runtime, path));
}

void savePicture(script::Runtime& runtime, int graphics, const Text& path, const Text& format) {
    graphics3d::exportGraphics(graphics, resolvePath(runtime, path), format);
}

void savePictureWithQuality(script::Runtime& runtime, int graphics, const Text& path,
                            const Text& format, double quality) {
    graphics3d::exportGraphics(graphics, resolvePath(runtime, path), format, quality);
}

}  // namespace

script::Library graphicsLibrary() {
    script::Library library{.name = "Graphics"};
    script::Binder bind(library);
    KOUTEN_BIND(newGraphics, int());
    KOUTEN_BIND(newGraphics, int(int));
    KOUTEN_BIND(newGraphics, int(const Ints3&));
    KOUTEN_BIND(deleteGraphics, void(int));
    KOUTEN_BIND(getGraphicsWidth, int(int));
    KOUTEN_BIND(getGraphicsHeight, int(int));
    KOUTEN_BIND(getGraphicsPixel, Ints3(int));
    bind.function("newGraphics", loadPicture);
    bind.function("exportGraphics", savePicture);
    bind.function("exportGraphics", savePictureWithQuality);
    return library;
}

}  // namespace kouten::bindings
