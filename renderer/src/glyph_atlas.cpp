#include "renderer/src/glyph_atlas.h"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace kouten::detail {

GlyphAtlas::GlyphAtlas(const Gl& gl) : gl_(gl) {
    clear();
    gl.BindTexture(GL_TEXTURE_2D, texture_);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);

    // So it reads as white, multiplied by its opacity.
    for (const GLenum channel :
         {GL_TEXTURE_SWIZZLE_G, GL_TEXTURE_SWIZZLE_B, GL_TEXTURE_SWIZZLE_A}) {
        gl.TexParameteri(GL_TEXTURE_2D, channel, GL_RED);
    }
}

const GlyphAtlas::Entry* GlyphAtlas::find(int glyph, int line_height, int phase) {
    const std::tuple key(glyph, line_height, phase);
    if (const auto known = entries_.find(key); known != entries_.end()) {
        return &known->second;
    }

    const GlyphBitmap bitmap =
        font_->rasterize(glyph, line_height, static_cast<float>(phase) / kPhases);
    if (next_.x + bitmap.size.x > kSide) {
        next_ = {0, next_.y + row_height_};
        row_height_ = 0;
    }
    if (next_.y + bitmap.size.y > kSide) {
        return nullptr;
    }

    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, next_.x, next_.y, bitmap.size.x, bitmap.size.y, GL_RED,
                      GL_UNSIGNED_BYTE, bitmap.coverage.data());

    const Entry& entry = entries_[key] = {bitmap.offset, bitmap.size, next_};
    next_.x += bitmap.size.x;
    row_height_ = std::max(row_height_, bitmap.size.y);
    return &entry;
}

void GlyphAtlas::clear() {
    // A pixel that a card covers only in part is shaded at its centre, which may be off the glyph.
    const std::vector<unsigned char> blank(std::size_t{kSide} * kSide);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, kSide, kSide, 0, GL_RED, GL_UNSIGNED_BYTE,
                   blank.data());

    entries_.clear();
    next_ = {0, 0};
    row_height_ = 0;
}

}  // namespace kouten::detail
