#include "graphics3d/src/gui/window_contents.h"

#include <algorithm>

#include "graphics3d/src/face.h"

namespace kouten::graphics3d {
namespace {

void blendOnto(Pixel& opaque, const Pixel& top) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
        opaque[channel] = static_cast<std::uint8_t>(
            (top[channel] * top[3] + opaque[channel] * (255 - top[3]) + 127) / 255);
    }
}

}  // namespace

std::optional<Frame> WindowContents::asFrame() const {
    if (layers.size() != 1) {
        return std::nullopt;
    }
    const Layer& layer = layers.front();
    if (layer.location != PixelPoint(0) || layer.size != size || layer.painting->size() != size ||
        layer.painting->frame() == nullptr) {
        return std::nullopt;
    }
    Frame frame = *layer.painting->frame();
    const Rgba own = frame.background_top;
    frame.background_top = frame.background_bottom = {glm::mix(Color(1), Color(own), own.a), 1};
    return frame;
}

Image WindowContents::compose() const {
    Image whole(size.width, size.height, kWhite);
    for (const Layer& layer : layers) {
        const Image& image = *layer.painting->image();
        const PixelPoint& corner = layer.location;
        const int width = std::min({image.width(), layer.size.width, size.width - corner.x});
        const int height = std::min({image.height(), layer.size.height, size.height - corner.y});
        for (int y = std::max(-corner.y, 0); y < height; ++y) {
            for (int x = std::max(-corner.x, 0); x < width; ++x) {
                blendOnto(whole.at(corner.x + x, corner.y + y), image.at(x, y));
            }
        }
    }
    return whole;
}

}  // namespace kouten::graphics3d
