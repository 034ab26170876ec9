#include "graphics3d/src/painting/painting.h"

#include "graphics3d/src/context_data.h"
#include "graphics3d/src/gui/window_object.h"

namespace kouten::graphics3d {
namespace {

/// A window's renderer has the meshes already, and works where there is no EGL.
Renderer& readiestRenderer(ContextData& context) {
    for (const int id : context.session.windows) {
        if (const auto& screen = context.objects.at<WindowObject>(id).screen) {
            return screen->renderer();
        }
    }
    if (!context.session.offscreen) {
        context.session.offscreen.emplace();
    }
    return *context.session.offscreen;
}

}  // namespace

Painting::Painting(Image image)
    : size_{image.width(), image.height()},
      source_(std::make_shared<const Image>(std::move(image))) {}

const std::shared_ptr<const Image>& Painting::image() {
    if (const Pixel* fill = std::get_if<Pixel>(&source_)) {
        source_ = std::make_shared<const Image>(size_.width, size_.height, *fill);
    } else if (frame() != nullptr) {
        ContextData& context = currentContext();
        Renderer& renderer = readiestRenderer(context);
        renderer.draw(*frame(), size_);
        source_ = std::make_shared<const Image>(renderer.capture());
        context.session.passOnWarnings(renderer);
    }
    return std::get<std::shared_ptr<const Image>>(source_);
}

std::shared_ptr<Painting> findPainting(const ObjectTable& objects, int graphics) {
    const auto* const object = objects.find<GraphicsObject>(graphics);
    return object != nullptr ? object->painting : nullptr;
}

}  // namespace kouten::graphics3d
