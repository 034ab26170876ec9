#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <stb_truetype.h>
#include <glm/ext/vector_int2.hpp>

#include <kouten/core/geometry.h>

namespace kouten::detail {

/// Lengths are in lines, from the bottom left corner of the text.
struct TextLayout {
    struct Glyph {
        int index = 0;

        /// On the baseline.
        Vec2 origin{0};
    };

    std::vector<Glyph> glyphs;
    Vec2 size{0};

    /// The height of the first line's baseline.
    double baseline = 0;
};

/// How much of each pixel a glyph covers, top row first, with an empty pixel all round.
struct GlyphBitmap {
    /// Of the top left corner from the glyph's origin, with y up.
    glm::ivec2 offset{0};

    glm::ivec2 size{0};
    std::vector<unsigned char> coverage;
};

/// A TrueType or OpenType font.
class Font {
public:
    /// Throws Error if the file is not one.
    explicit Font(const std::filesystem::path& path);

    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    /// The height of a line over the font's size.
    double lineOverEm() const;

    TextLayout layOut(std::string_view text) const;

    /// For lines that many pixels high, and moved right by a fraction of a pixel.
    GlyphBitmap rasterize(int glyph, double line_height, float fraction) const;

private:
    std::vector<unsigned char> bytes_;
    stbtt_fontinfo info_{};

    /// How many lines one of the font's own units is.
    double unit_ = 0;

    /// From the bottom of a line to its baseline, in lines.
    double baseline_ = 0;
};

}  // namespace kouten::detail
