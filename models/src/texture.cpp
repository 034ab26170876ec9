#include <kouten/models/texture.h>

#include <algorithm>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten {
namespace {

Image loadColorTexture(const Material& material) {
    if (!material.embedded_texture) {
        return material.texture.empty() ? Image(1, 1, {255, 255, 255, 255})
                                        : loadImage(material.texture);
    }
    try {
        return decodeImage(*material.embedded_texture);
    } catch (const Error& error) {
        throw Error("the texture of the material " + quote(material.name), error.what());
    }
}

/// The result has the finer grid of the two.
Image withOpacityOf(const Image& mask, const Image& colors) {
    const bool has_alpha =
        std::ranges::any_of(mask.pixels(), [](const Pixel& pixel) { return pixel[3] < 255; });
    Image result(std::max(colors.width(), mask.width()), std::max(colors.height(), mask.height()));
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            const auto sample = [&](const Image& image) {
                return image.at(x * image.width() / result.width(),
                                y * image.height() / result.height());
            };
            result.at(x, y) = sample(colors);
            result.at(x, y)[3] = sample(mask)[has_alpha ? 3 : 1];
        }
    }
    return result;
}

}  // namespace

Image loadTexture(const Material& material) {
    Image image = loadColorTexture(material);
    if (material.ignores_texture_alpha) {
        for (Pixel& pixel : image.pixels()) {
            pixel[3] = 255;
        }
    }

    // One picture that is named for both has its opacity already, if it has any.
    if (!material.opacity_texture.empty() && material.opacity_texture != material.texture) {
        return withOpacityOf(loadImage(material.opacity_texture), image);
    }
    return image;
}

}  // namespace kouten
