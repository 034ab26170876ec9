#include "graphics3d/src/gui/window_object.h"

#include <fmt/format.h>

namespace kouten::graphics3d {
namespace {

[[noreturn]] void refuseComponent(const Call& call, int id, std::string_view wanted) {
    const char* const found = findWindow(call.objects(), id) != nullptr ? "a window"
                              : call.get<ComponentObject>(id).widget    ? "a widget"
                                                                        : "an image label";
    call.fail(fmt::format("expected {}, but id {} is {}", wanted, id, found));
}

}  // namespace

WindowObject& windowOf(const Call& call, int id) {
    WindowObject* const window = findWindow(call.objects(), id);
    if (window == nullptr) {
        refuseComponent(call, id, "a window");
    }
    return *window;
}

ComponentObject& labelOf(const Call& call, int id) {
    auto& label = call.get<ComponentObject>(id);
    if (label.graphics == 0) {
        refuseComponent(call, id, "an image label");
    }
    return label;
}

Widget& widgetOf(const Call& call, int id) {
    std::optional<Widget>& widget = call.get<ComponentObject>(id).widget;
    if (!widget) {
        refuseComponent(call, id, "a widget");
    }
    return *widget;
}

PixelPoint placeOnDesktop(int x, int y) {
    // Desktops have 16 bits for a coordinate.
    constexpr int kFarthestPlace = 32767;

    return glm::clamp(PixelPoint(x, y), -kFarthestPlace, kFarthestPlace);
}

PixelSize widgetSize(const Call& call, int width, int height) {
    if (std::min(width, height) < 0 || std::max(width, height) > kMaxFrameSide) {
        call.fail(fmt::format(
            "a widget cannot have the size {}x{}: each side must be from 0 to {} pixels", width,
            height, kMaxFrameSide));
    }
    return {width, height};
}

PixelSize grantSize(const Call& call, int width, int height) {
    call.guard([&] { checkFrameSize({width, height}); });
    const std::optional<RunOptions::Size>& size = currentContext().session.options.size;
    return size ? PixelSize{size->width, size->height} : PixelSize{width, height};
}

}  // namespace kouten::graphics3d
