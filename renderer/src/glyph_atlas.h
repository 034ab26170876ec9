#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "renderer/src/canvas.h"
#include "renderer/src/font.h"
#include "renderer/src/gl.h"

namespace kouten::detail {

/// One texture of a fixed size that holds glyphs in rows.
class GlyphAtlas {
public:
    static constexpr int kSide = 2048;

    /// The highest line, in pixels, that glyphs are made for.
    static constexpr int kLargestHeight = 384;

    /// A glyph is made for this many places across a pixel.
    static constexpr int kPhases = 4;

    struct Entry {
        /// As in a GlyphBitmap.
        glm::ivec2 offset{0};
        glm::ivec2 size{0};

        /// Of its top left corner in the texture.
        glm::ivec2 place{0};
    };

    /// Throws as loadDefaultFont does.
    explicit GlyphAtlas(const Gl& gl);

    const Font& font() const { return *font_; }

    GLuint texture() const { return texture_; }

    /// Null if it is not here and there is no room for it. Any glyph fits after `clear`.
    const Entry* find(int glyph, int line_height, int phase);

    void clear();

private:
    const Gl& gl_;
    std::shared_ptr<const Font> font_ = loadDefaultFont();
    GlTexture texture_{gl_};
    std::map<std::tuple<int, int, int>, Entry> entries_;

    /// Where the next glyph goes, and how high its row is so far.
    glm::ivec2 next_{0};
    int row_height_ = 0;
};

}  // namespace kouten::detail
