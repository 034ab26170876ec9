#pragma once

#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/gpu_cache.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// A glyph, a label's plate or a picture, projected: a rectangle at one depth.
struct Card {
    /// Left, bottom, right and top, in pixels from the picture's bottom left corner.
    glm::vec4 edges{0};

    /// The same in its texture.
    glm::vec4 texture_edges{0};

    Rgba color{1};

    /// OpenGL's.
    float depth = 0;

    float show_through = 0;

    /// How much steeper a magnified glyph's edge is made.
    float contrast = 1;

    /// Above 0 for a plate, which has no texture.
    float corner_radius = 0;
};

/// Draws labels and pictures. Call `prepare`, then the rest in the order given, while the frame
/// lives.
class CardPass {
public:
    CardPass(const Gl& gl, GpuCache& cache) : gl_(gl), cache_(cache) {}

    /// Throws Error for a picture without an image.
    void prepare(const Frame& frame, const View& view);

    bool hasAnyAmongSurfaces() const { return !among_surfaces_.empty(); }

    /// Goes between the opaque surfaces and the translucent ones.
    void drawAmongSurfaces();

    /// Goes last.
    void drawOnTop();

private:
    /// A label or a picture.
    struct Item {
        const Label* label = nullptr;
        const Picture* picture = nullptr;

        /// In a Card's terms.
        Vec3 place{0};

        double pixels_per_unit = 0;
    };

    void draw(const std::vector<Item>& items);
    void addPicture(const Item& item);
    void addLabel(const Item& item, GlyphAtlas& atlas);
    void addGlyph(int glyph, const Vec2& origin, double line_height, Card card, GlyphAtlas& atlas);
    bool isInPicture(const Vec2& low, const Vec2& high) const;
    void add(const Card& card, GLuint texture);
    void flush();

    const Gl& gl_;
    GpuCache& cache_;
    std::optional<Program> program_;
    GlVertexArray attributes_{gl_};
    GlBuffer buffer_{gl_};

    Vec2 size_{0};
    float pixel_scale_ = 1;
    std::vector<Item> among_surfaces_;
    std::vector<Item> on_top_;

    /// Cards that wait to be drawn together, and their texture.
    std::vector<Card> waiting_;
    GLuint texture_ = 0;
};

}  // namespace kouten::detail
