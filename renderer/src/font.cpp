#include "renderer/src/font.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten::detail {
namespace {

std::vector<unsigned char> readFontFile(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    std::vector<unsigned char> bytes(error ? 0 : size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        throw Error(path.string(), "the font cannot be read");
    }
    return bytes;
}

/// Whether the tables that a font lists are all in its file. stb takes that on trust.
bool holdsItsTables(const std::vector<unsigned char>& bytes, std::size_t start) {
    const auto number_at = [&](std::size_t offset, std::size_t length) {
        std::size_t number = 0;
        for (std::size_t i = offset; i < offset + length; ++i) {
            number = number * 256 + (i < bytes.size() ? bytes[i] : 255);
        }
        return number;
    };
    for (std::size_t table = 0; table < number_at(start + 4, 2); ++table) {
        const std::size_t entry = start + 12 + 16 * table;
        if (number_at(entry + 8, 4) + number_at(entry + 12, 4) > bytes.size()) {
            return false;
        }
    }
    return true;
}

}  // namespace

Font::Font(const std::filesystem::path& path) : bytes_(readFontFile(path)) {
    constexpr std::size_t kHeaderSize = 16;
    const int start =
        bytes_.size() < kHeaderSize ? -1 : stbtt_GetFontOffsetForIndex(bytes_.data(), 0);
    if (start < 0 || !holdsItsTables(bytes_, static_cast<std::size_t>(start)) ||
        stbtt_InitFont(&info_, bytes_.data(), start) == 0) {
        throw Error(path.string(), "not a whole TrueType or OpenType font");
    }

    int ascent = 0;
    int descent = 0;
    stbtt_GetFontVMetrics(&info_, &ascent, &descent, nullptr);
    unit_ = 1.0 / std::max(ascent - descent, 1);
    baseline_ = -descent * unit_;
}

double Font::lineOverEm() const {
    return stbtt_ScaleForMappingEmToPixels(&info_, 1) / unit_;
}

TextLayout Font::layOut(std::string_view text) const {
    const std::u32string codes = toCodePoints(text);
    TextLayout layout;
    layout.size.y = static_cast<double>(1 + std::ranges::count(codes, U'\n'));

    layout.baseline = layout.size.y - 1 + baseline_;
    Vec2 pen(0, layout.baseline);
    int previous = 0;
    for (const char32_t code : codes) {
        if (code == U'\n') {
            pen = {0, pen.y - 1};
        }
        if (code < U' ' && code != U'\t') {
            previous = 0;
            continue;
        }

        const int glyph = stbtt_FindGlyphIndex(&info_, static_cast<int>(std::max(code, U' ')));
        pen.x += stbtt_GetGlyphKernAdvance(&info_, previous, glyph) * unit_;
        layout.glyphs.push_back({glyph, pen});

        int advance = 0;
        stbtt_GetGlyphHMetrics(&info_, glyph, &advance, nullptr);
        pen.x += advance * unit_;
        layout.size.x = std::max(layout.size.x, pen.x);
        previous = glyph;
    }
    return layout;
}

GlyphBitmap Font::rasterize(int glyph, double line_height, float fraction) const {
    const auto scale = static_cast<float>(line_height * unit_);
    glm::ivec2 low(0);
    glm::ivec2 high(0);
    stbtt_GetGlyphBitmapBoxSubpixel(&info_, glyph, scale, scale, fraction, 0, &low.x, &low.y,
                                    &high.x, &high.y);

    // A few ornaments are wider than this, and are cut off.
    const glm::ivec2 inside = glm::clamp(high - low, 0, static_cast<int>(4 * line_height));
    GlyphBitmap bitmap{.offset = {low.x - 1, 1 - low.y}, .size = inside + 2};
    const auto width = static_cast<std::size_t>(bitmap.size.x);
    bitmap.coverage.resize(width * static_cast<std::size_t>(bitmap.size.y));
    stbtt_MakeGlyphBitmapSubpixel(&info_, &bitmap.coverage[width + 1], inside.x, inside.y,
                                  bitmap.size.x, scale, scale, fraction, 0, glyph);
    return bitmap;
}

}  // namespace kouten::detail
