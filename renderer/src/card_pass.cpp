#include "renderer/src/card_pass.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <shaders.h>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"
#include "renderer/src/flat_shapes.h"
#include "renderer/src/glyph_atlas.h"

namespace kouten::detail {
namespace {

/// Lines of up to this many pixels have glyphs of their own size, laid pixel for pixel.
constexpr double kHighestSmallLine = 48;

/// How many of its own pixels a glyph's edge is spread over once it has been scaled.
constexpr double kResampledEdgeWidth = 1.4;

/// In lines: how far a plate reaches beyond its text, and how round its corners are.
constexpr Vec2 kPlateMargin(0.35, 0.12);
constexpr double kPlateCornerRadius = 0.25;

/// The height that glyphs are made for. Large text has four sizes to an octave, and is shrunk a
/// little to fit, so that zooming does not make new glyphs for every frame.
int rasterHeight(double line_height) {
    const double height =
        line_height <= kHighestSmallLine
            ? std::max(line_height, 1.0)
            : kHighestSmallLine *
                  std::exp2(std::ceil(4 * std::log2(line_height / kHighestSmallLine)) / 4);
    return static_cast<int>(std::lround(std::min<double>(height, GlyphAtlas::kLargestHeight)));
}

}  // namespace

void CardPass::prepare(const Frame& frame, const View& view) {
    size_ = 2.0 * view.halfSize();
    pixel_scale_ = frame.pixel_scale;
    among_surfaces_.clear();
    on_top_.clear();
    waiting_.clear();

    const auto enlist = [&](Item item, const Vec3& position, bool is_on_top) {
        const Vec3 point = view.pointToView(position);
        item.place = view.projectMark(point, pixel_scale_) + Vec3(view.halfSize(), 0);
        item.pixels_per_unit = view.focalLength() / (view.divisorAt(-point.z) * view.unit());
        if (isFinite(item.place) && -point.z >= 1 && item.place.z <= 1) {
            (is_on_top ? on_top_ : among_surfaces_).push_back(item);
        }
    };
    for (const Picture& picture : frame.pictures) {
        if (!picture.image) {
            throw Error("a picture needs an image");
        }
        enlist({.picture = &picture}, picture.position, false);
    }
    for (const Label& label : frame.labels) {
        enlist({.label = &label}, label.position, label.show_through >= 1);
    }

    // As with lines, what is on top goes in the order given.
    std::ranges::stable_sort(among_surfaces_, std::greater(),
                             [](const Item& item) { return item.place.z; });
    for (Item& item : on_top_) {
        item.place.z = -1;
    }
}

void CardPass::drawAmongSurfaces() {
    draw(among_surfaces_);
}

void CardPass::drawOnTop() {
    draw(on_top_);
}

void CardPass::draw(const std::vector<Item>& items) {
    for (const Item& item : items) {
        if (item.picture != nullptr) {
            addPicture(item);
        } else if (GlyphAtlas* atlas = cache_.glyphs()) {
            addLabel(item, *atlas);
        }
    }
    flush();
}

void CardPass::addPicture(const Item& item) {
    const Picture& picture = *item.picture;
    const Vec2 size = picture.size * item.pixels_per_unit;
    const Vec2 low = Vec2(item.place) - size * Vec2(picture.anchor);
    if (size.x > 0 && size.y > 0 && isInPicture(low, low + size)) {
        add({.edges = {low, low + size},
             .texture_edges = {0, 1, 1, 0},
             .color = picture.tint,
             .depth = static_cast<float>(item.place.z)},
            cache_.picture(picture.image).name);
    }
}

void CardPass::addLabel(const Item& item, GlyphAtlas& atlas) {
    const Label& label = *item.label;
    const double height =
        (label.height * item.pixels_per_unit + label.pixel_height * pixel_scale_) *
        (label.is_on_baseline ? atlas.font().lineOverEm() : 1);
    if (!(height > 0) || label.text.empty()) {
        return;
    }
    const TextLayout layout = atlas.font().layOut(label.text);
    const Vec2 anchor =
        label.is_on_baseline ? Vec2(0, layout.baseline) : layout.size * Vec2(label.anchor);
    const Vec2 corner =
        Vec2(item.place) + Vec2(label.pixel_offset * pixel_scale_) - anchor * height;
    const Vec2 low = glm::round(corner - kPlateMargin * height);
    const Vec2 high = glm::round(corner + (layout.size + kPlateMargin) * height);
    if (!isInPicture(low, high)) {
        return;
    }

    const Card card{.color = label.color,
                    .depth = static_cast<float>(item.place.z),
                    .show_through = label.show_through};
    if (label.background.a > 0) {
        Card plate = card;
        plate.edges = {low, high};
        plate.color = label.background;
        plate.corner_radius = static_cast<float>(kPlateCornerRadius * height);
        add(plate, atlas.texture());
    }

    // No glyph that matters reaches farther than this from its origin.
    const Vec2 reach(2 * height);
    for (const TextLayout::Glyph& glyph : layout.glyphs) {
        const Vec2 origin = corner + glyph.origin * height;
        if (isInPicture(origin - reach, origin + reach)) {
            addGlyph(glyph.index, origin, height, card, atlas);
        }
    }
}

void CardPass::addGlyph(int glyph, const Vec2& origin, double line_height, Card card,
                        GlyphAtlas& atlas) {
    const int raster_height = rasterHeight(line_height);
    double scale = line_height / raster_height;
    Vec2 start = origin;
    int phase = 0;
    if (line_height >= 1 && line_height <= kHighestSmallLine) {
        scale = 1;
        start = {std::floor(origin.x), std::round(origin.y)};
        phase = static_cast<int>((origin.x - start.x) * GlyphAtlas::kPhases);
    }

    const GlyphAtlas::Entry* entry = atlas.find(glyph, raster_height, phase);
    if (entry == nullptr) {
        flush();
        atlas.clear();
        entry = atlas.find(glyph, raster_height, phase);
    }

    // The outer half of the empty border is left out, or it would blend with a neighbour's pixels.
    const Vec2 size = Vec2(entry->size) - 1.0;
    const Vec2 top_left = start + (Vec2(entry->offset) + Vec2(0.5, -0.5)) * scale;
    const Vec2 place = Vec2(entry->place) + 0.5;
    card.edges = {top_left - Vec2(0, size.y * scale), top_left + Vec2(size.x * scale, 0)};
    card.texture_edges =
        glm::vec4(place + Vec2(0, size.y), place + Vec2(size.x, 0)) / float{GlyphAtlas::kSide};
    if (line_height > kHighestSmallLine) {
        card.contrast = static_cast<float>(std::max(kResampledEdgeWidth * scale, 1.0));
    }
    add(card, atlas.texture());
}

bool CardPass::isInPicture(const Vec2& low, const Vec2& high) const {
    return low.x < size_.x && low.y < size_.y && high.x > 0 && high.y > 0 &&
           isFinite(Vec3(high - low, 0));
}

void CardPass::add(const Card& card, GLuint texture) {
    if (texture != texture_) {
        flush();
        texture_ = texture;
    }
    waiting_.push_back(card);
}

void CardPass::flush() {
    if (waiting_.empty()) {
        return;
    }
    if (!program_) {
        program_.emplace(gl_, Program::Stage{shaders::kCardVert},
                         Program::Stage{shaders::kCardFrag});
    }
    program_->use();
    program_->set("half_size", glm::vec2(size_ / 2.0));
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.BindVertexArray(attributes_);
    upload(gl_, buffer_, waiting_, GL_STREAM_DRAW);
    bindAttributes(gl_, {.buffer = buffer_, .stride = sizeof(Card), .per_instance = true},
                   {{4, offsetof(Card, edges)},
                    {4, offsetof(Card, texture_edges)},
                    {4, offsetof(Card, color)},
                    {1, offsetof(Card, depth)},
                    {1, offsetof(Card, show_through)},
                    {1, offsetof(Card, contrast)},
                    {1, offsetof(Card, corner_radius)}});

    const bool shows_through = std::ranges::any_of(
        waiting_, [](const Card& card) { return card.show_through > 0 && card.show_through < 1; });
    drawFlatShapes(gl_, *program_, {.shows_through = shows_through, .writes_depth = true}, [&] {
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(waiting_.size()));
    });
    waiting_.clear();
}

}  // namespace kouten::detail
