#include "renderer/src/canvas.h"

#include <algorithm>
#include <cmath>

#include <kouten/core/error.h>
#include <kouten/renderer/renderer.h>

#include "core/src/text/text.h"
#include "renderer/src/font.h"

namespace kouten::detail {
namespace {

/// Porter and Duff's "over", on colours that are not multiplied by their opacity.
void blendOver(Pixel& below, const Pixel& top) {
    if (top[3] == 255) {
        below = top;
    } else if (top[3] > 0) {
        const int own = top[3] * 255;
        const int left = below[3] * (255 - top[3]);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const int sum = top[channel] * own + below[channel] * left;
            below[channel] = static_cast<std::uint8_t>((sum + (own + left) / 2) / (own + left));
        }
        below[3] = static_cast<std::uint8_t>((own + left + 127) / 255);
    }
}

Pixel withCoverage(Pixel color, double coverage) {
    color[3] = static_cast<std::uint8_t>(std::lround(color[3] * std::clamp(coverage, 0.0, 1.0)));
    return color;
}

/// Negative inside. It is the first-order estimate, which is good near the outline.
double distanceToEllipse(const Vec2& offset, const Vec2& radii) {
    const double level = glm::length(offset / radii);
    const double slope = glm::length(offset / (radii * radii));
    return slope > 0 ? level * (level - 1) / slope : -std::min(radii.x, radii.y);
}

/// Changes the width, and swaps the axes, so that two passes resize an image. Each new pixel is a
/// tent-weighted mean, in which an old one counts by its opacity.
Image resizedAndTransposed(const Image& image, int width) {
    const double step = static_cast<double>(image.width()) / width;
    const double reach = std::max(step, 1.0);

    Image result(image.height(), width);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < width; ++x) {
            const double center = (x + 0.5) * step - 0.5;
            glm::dvec4 sum(0);
            double total = 0;
            for (int old = std::max(static_cast<int>(std::ceil(center - reach)), 0);
                 old < image.width() && old < center + reach; ++old) {
                const double weight = 1 - std::abs(old - center) / reach;
                const Pixel& pixel = image.at(old, y);
                sum += glm::dvec4(pixel[0], pixel[1], pixel[2], 1) * (weight * pixel[3]);
                total += weight;
            }
            const glm::u8vec4 mean(
                glm::round(glm::dvec4(sum.a > 0 ? Vec3(sum) / sum.a : Vec3(0), sum.a / total)));
            result.at(y, x) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return result;
}

}  // namespace

double TextStyle::widthOf(std::string_view text) const {
    return font != nullptr ? font->layOut(text).size.x * size * font->lineOverEm() : 0;
}

std::vector<std::string_view> TextStyle::wrap(std::string_view text, double width) const {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = 0;
        for (double used = 0; end < text.size() && text[end] != '\n';) {
            const std::string_view next = firstCharacter(text.substr(end));
            used += widthOf(next);
            if (used > width && end > 0) {
                end = std::min(end, text.substr(0, end + 1).rfind(' '));
                break;
            }
            end += next.size();
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with(' ') || text.starts_with('\n') ? 1 : 0);
    }
    return lines;
}

std::shared_ptr<const Font> loadDefaultFont() {
    const std::optional<std::filesystem::path> path = findFont();
    if (!path) {
        throw Error("no font was found (on Debian, install fonts-vlgothic)");
    }
    return std::make_shared<const Font>(*path);
}

Canvas Canvas::within(const PixelBox& box) const {
    Canvas part = *this;
    part.origin_ += Vec2(box.corner);
    part.low_ = glm::max(low_, part.origin_);
    part.high_ = glm::min(high_, part.origin_ + Vec2(box.size));
    return part;
}

template <typename Shade>
void Canvas::paint(const Vec2& low, const Vec2& high, const Shade& shade) {
    const Vec2 first = glm::max(glm::floor(low + origin_), low_);
    const Vec2 end = glm::min(glm::ceil(high + origin_), high_);
    if (!(first.x < end.x && first.y < end.y)) {
        return;
    }
    for (int y = static_cast<int>(first.y); y < end.y; ++y) {
        for (int x = static_cast<int>(first.x); x < end.x; ++x) {
            blendOver(image_.at(x, y), shade(Vec2(x, y) - origin_));
        }
    }
}

void Canvas::fillRectangle(const PixelBox& box, const Pixel& color) {
    paint(box.corner, Vec2(box.corner) + Vec2(box.size), [&](const Vec2&) { return color; });
}

void Canvas::strokeRectangle(const PixelBox& box, const Pixel& color) {
    const auto plain = [&](const Vec2&) { return color; };
    const Vec2 low = box.corner;
    const Vec2 high = low + Vec2(box.size);
    if (box.size.x <= 0 || box.size.y <= 0) {
        paint(low, high + 1.0, plain);
        return;
    }

    // Each side stops short of the next, so that no pixel is blended twice.
    paint(low, {high.x, low.y + 1}, plain);
    paint({high.x, low.y}, {high.x + 1, high.y}, plain);
    paint({low.x + 1, high.y}, high + 1.0, plain);
    paint({low.x, low.y + 1}, {low.x + 1, high.y + 1}, plain);
}

void Canvas::fillEllipse(const PixelBox& box, const Pixel& color) {
    const Vec2 radii = Vec2(box.size) / 2.0;
    const Vec2 center = Vec2(box.corner) + radii;
    paint(center - radii, center + radii, [&](const Vec2& pixel) {
        return withCoverage(color, 0.5 - distanceToEllipse(pixel + 0.5 - center, radii));
    });
}

void Canvas::strokeEllipse(const PixelBox& box, const Pixel& color) {
    if (box.size.x < 2 || box.size.y < 2) {
        strokeRectangle(box, color);
        return;
    }
    const Vec2 radii = Vec2(box.size) / 2.0;
    const Vec2 center = Vec2(box.corner) + radii;
    paint(center - radii, center + radii + 1.0, [&](const Vec2& pixel) {
        return withCoverage(color, 1 - std::abs(distanceToEllipse(pixel - center, radii)));
    });
}

void Canvas::drawLine(const glm::ivec2& from, const glm::ivec2& to, const Pixel& color) {
    // Each step along the longer axis shares one pixel's worth between two (Wu, 1991).
    const Vec2 span = Vec2(to) - Vec2(from);
    const int along = std::abs(span.y) > std::abs(span.x) ? 1 : 0;
    const int across = 1 - along;
    const double slope = span[along] != 0 ? span[across] / span[along] : 0;
    const double first =
        std::max<double>(std::min(from[along], to[along]), low_[along] - origin_[along]);
    const double last =
        std::min<double>(std::max(from[along], to[along]), high_[along] - origin_[along]);

    for (int step = 0; first + step <= last; ++step) {
        Vec2 point;
        point[along] = first + step;
        point[across] = from[across] + slope * (point[along] - from[along]);
        paint(point, point + 1.0, [&](const Vec2& pixel) {
            return withCoverage(color, 1 - std::abs(pixel[across] - point[across]));
        });
    }
}

void Canvas::drawText(const Vec2& start, std::string_view text, const TextStyle& style,
                      const Pixel& color) {
    if (style.font == nullptr) {
        return;
    }
    const double height = style.size * style.font->lineOverEm();
    const TextLayout layout = style.font->layOut(text);
    for (const TextLayout::Glyph& glyph : layout.glyphs) {
        const Vec2 pen = start + Vec2(glyph.origin.x, layout.baseline - glyph.origin.y) * height;
        const Vec2 nearest = glm::clamp(pen + origin_, low_, glm::max(low_, high_));
        if (glm::distance(pen + origin_, nearest) > 2 * height) {
            continue;
        }

        const Vec2 whole(std::floor(pen.x), std::round(pen.y));
        const GlyphBitmap bitmap =
            style.font->rasterize(glyph.index, height, static_cast<float>(pen.x - whole.x));
        const Vec2 corner = whole + Vec2(bitmap.offset.x, -bitmap.offset.y);
        paint(corner, corner + Vec2(bitmap.size), [&](const Vec2& pixel) {
            const Vec2 own = pixel - corner;
            return withCoverage(
                color,
                bitmap.coverage[static_cast<std::size_t>(own.y * bitmap.size.x + own.x)] / 255.0);
        });
    }
}

void Canvas::drawImage(const Image& image) {
    paint(Vec2(0), Vec2(image.width(), image.height()), [&](const Vec2& pixel) {
        return image.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    });
}

Image resized(const Image& image, int width, int height, bool is_smooth) {
    Image result(width, height);
    if (is_smooth) {
        return resizedAndTransposed(resizedAndTransposed(image, width), height);
    }
    for (int y = 0; y < height; ++y) {
        const int row = (2 * y + 1) * image.height() / (2 * height);
        for (int x = 0; x < width; ++x) {
            result.at(x, y) = image.at((2 * x + 1) * image.width() / (2 * width), row);
        }
    }
    return result;
}

}  // namespace kouten::detail
