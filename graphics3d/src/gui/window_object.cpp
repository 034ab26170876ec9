#include "graphics3d/src/gui/window_object.h"

#include <fmt/format.h>

namespace kouten::graphics3d {

WindowObject& windowOf(const Call& call, int id) {
    auto* const window = dynamic_cast<WindowObject*>(&call.get<ComponentObject>(id));
    if (window == nullptr) {
        call.fail(fmt::format("expected a window, but id {} is a label", id));
    }
    return *window;
}

ComponentObject& labelOf(const Call& call, int id) {
    if (findWindow(call.objects(), id) != nullptr) {
        call.fail(fmt::format("expected a label, but id {} is a window", id));
    }
    return call.get<ComponentObject>(id);
}

PixelSize grantSize(const Call& call, int width, int height) {
    call.guard([&] { checkFrameSize({width, height}); });
    const std::optional<RunOptions::Size>& size = currentContext().session.options.size;
    return size ? PixelSize{size->width, size->height} : PixelSize{width, height};
}

}  // namespace kouten::graphics3d
