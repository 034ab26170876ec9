#include "graphics3d/src/gui/window_contents.h"

#include "graphics3d/src/context_data.h"
#include "graphics3d/src/face.h"

namespace kouten::graphics3d {

std::optional<Frame> WindowContents::asFrame() const {
    if (layers.size() != 1 || !layers.front().painting) {
        return std::nullopt;
    }
    const Painting& painting = *layers.front().painting;
    if (layers.front().box != PixelBox{{0, 0}, {size.width, size.height}} ||
        painting.size() != size || painting.frame() == nullptr) {
        return std::nullopt;
    }

    Frame frame = *painting.frame();
    const Rgba own = frame.background_top;
    frame.background_top =
        frame.background_bottom = {glm::mix(Color(toRgba(kWindowGrey)), Color(own), own.a), 1};
    return frame;
}

Image WindowContents::compose() const {
    Image whole(size.width, size.height, kWindowGrey);
    for (const Layer& layer : layers) {
        Canvas canvas = Canvas(whole).within(layer.box);
        if (layer.widget) {
            drawWidget(*layer.widget, layer.box.size, currentContext().session.font(), canvas);
        } else {
            canvas.drawImage(*layer.painting->image());
        }
    }
    return whole;
}

}  // namespace kouten::graphics3d
