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
    : size_{image.width(), image.height()}, source_(std::make_shared<Image>(std::move(image))) {}

Painting::Painting(Stack stack) : size_(stack.front()->size()) {
    // A picture that is laid over itself frame after frame must not keep them all.
    for (const std::shared_ptr<Painting>& part : stack) {
        if (std::holds_alternative<Stack>(part->source_)) {
            part->image();
        }
    }
    source_ = std::move(stack);
}

const std::shared_ptr<const Image>& Painting::image() {
    if (const Pixel* fill = std::get_if<Pixel>(&source_)) {
        source_ = std::make_shared<Image>(size_.width, size_.height, *fill);
    } else if (const Stack* stack = std::get_if<Stack>(&source_)) {
        Image whole = *stack->front()->image();
        for (const std::shared_ptr<Painting>& part : std::span(*stack).subspan(1)) {
            Canvas(whole).drawImage(*part->image());
        }
        source_ = std::make_shared<Image>(std::move(whole));
    } else if (frame() != nullptr) {
        ContextData& context = currentContext();
        Renderer& renderer = readiestRenderer(context);
        renderer.draw(*frame(), size_);
        source_ = std::make_shared<Image>(renderer.capture());
        context.session.passOnWarnings(renderer);
    }
    return std::get<std::shared_ptr<const Image>>(source_);
}

Image takeImage(const std::shared_ptr<Painting>& painting) {
    const std::shared_ptr<const Image>& image = painting->image();
    if (painting.use_count() > 1 || image.use_count() > 1) {
        return *image;
    }
    return std::move(const_cast<Image&>(*image));  // It was not made const.
}

std::shared_ptr<Painting> findPainting(const ObjectTable& objects, int graphics) {
    const auto* const object = objects.find<GraphicsObject>(graphics);
    return object != nullptr ? object->painting : nullptr;
}

}  // namespace kouten::graphics3d
