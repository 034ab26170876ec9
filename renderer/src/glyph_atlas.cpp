#include "renderer/src/glyph_atlas.h"

#include <algorithm>

namespace kouten::detail {

GlyphAtlas::GlyphAtlas(const Gl& gl) : gl_(gl) {
    gl.BindTexture(GL_TEXTURE_2D, texture_);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, kSide, kSide, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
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
    entries_.clear();
    next_ = {0, 0};
    row_height_ = 0;
}

}  // namespace kouten::detail
