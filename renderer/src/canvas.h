#pragma once

// Flat drawing on an image, without OpenGL. Places are in pixels from the top left, and may lie
// anywhere.

#include <memory>

#include <string_view>
#include <vector>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_int2.hpp>

#include <kouten/core/image.h>

namespace kouten::detail {

class Font;

struct PixelBox {
    glm::ivec2 corner{0};
    glm::ivec2 size{0};

    bool operator==(const PixelBox&) const = default;
};

/// A font at a size: the pixels to its em. Without a font, text has no width and draws nothing.
struct TextStyle {
    const Font* font = nullptr;
    int size = 0;

    double widthOf(std::string_view text) const;

    /// The lines of a text, each no wider than `width` unless it is one character. A line ends at a
    /// space if it can.
    std::vector<std::string_view> wrap(std::string_view text, double width) const;
};

/// The font of findFont. Throws Error if there is none, or it cannot be read.
std::shared_ptr<const Font> loadDefaultFont();

/// Each call blends what it draws over what is there.
class Canvas {
public:
    explicit Canvas(Image& image) : image_(image), high_(image.width(), image.height()) {}

    /// One that draws only within the box, and counts places from its corner.
    Canvas within(const PixelBox& box) const;

    void fillRectangle(const PixelBox& box, const Pixel& color);

    /// Through the pixels at `corner` and at `corner + size`, so it is one larger than the fill.
    void strokeRectangle(const PixelBox& box, const Pixel& color);

    /// The ellipse within the rectangle that either of those would draw.
    void fillEllipse(const PixelBox& box, const Pixel& color);
    void strokeEllipse(const PixelBox& box, const Pixel& color);

    /// Both end pixels are drawn.
    void drawLine(const glm::ivec2& from, const glm::ivec2& to, const Pixel& color);

    /// `start` is on the baseline.
    void drawText(const glm::dvec2& start, std::string_view text, const TextStyle& style,
                  const Pixel& color);

    /// With its corner at the canvas's.
    void drawImage(const Image& image);

private:
    /// Blends `shade(pixel)` onto each pixel from `low` up to `high` that is on the canvas.
    template <typename Shade>
    void paint(const glm::dvec2& low, const glm::dvec2& high, const Shade& shade);

    Image& image_;

    /// In the image: where places count from, and what may be drawn on.
    glm::dvec2 origin_{0};
    glm::dvec2 low_{0};
    glm::dvec2 high_;
};

/// Smooth resizing averages the pixels round each new one; the other kind takes the nearest.
Image resized(const Image& image, int width, int height, bool is_smooth);

}  // namespace kouten::detail
