#include <kouten/graphics3d/graphics2d.h>

#include <memory>
#include <utility>

#include <kouten/renderer/renderer.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/objects.h"
#include "graphics3d/src/painting/painting.h"
#include "renderer/src/canvas.h"

namespace kouten::graphics3d {
namespace {

using kouten::detail::Canvas;
using kouten::detail::PixelBox;
using kouten::detail::TextStyle;

void wipe(const Call& call, const Renderer2DObject& renderer) {
    call.get<GraphicsObject>(renderer.graphics).painting =
        std::make_shared<Painting>(renderer.size, renderer.background);
}

void resizeAndWipe(const Call& call, Renderer2DObject& renderer, PixelSize size) {
    call.guard([&] { checkFrameSize(size); });
    call.get<GraphicsObject>(renderer.graphics);
    renderer.size = size;
    wipe(call, renderer);
}

/// Calls `draw(canvas, renderer)` on the renderer's picture.
template <typename Draw>
void drawWith(const Call& call, int id, const Draw& draw) {
    const auto& renderer = call.get<Renderer2DObject>(id);
    std::shared_ptr<Painting>& painting = call.get<GraphicsObject>(renderer.graphics).painting;
    Image image = call.guard([&] { return takeImage(painting); });
    Canvas canvas(image);
    draw(canvas, renderer);
    painting = std::make_shared<Painting>(std::move(image));
}

using DrawShape = void (Canvas::*)(const PixelBox&, const Pixel&);

void drawShape(const Call& call, int id, DrawShape shape, const PixelBox& box) {
    drawWith(call, id, [&](Canvas& canvas, const Renderer2DObject& renderer) {
        (canvas.*shape)(box, renderer.color);
    });
}

DrawShape rectangleOf(bool is_filled) {
    return is_filled ? &Canvas::fillRectangle : &Canvas::strokeRectangle;
}

DrawShape ellipseOf(bool is_filled) {
    return is_filled ? &Canvas::fillEllipse : &Canvas::strokeEllipse;
}

TextStyle textStyleOf(const Renderer2DObject& renderer) {
    return {currentContext().session.font(), renderer.font_size};
}

}  // namespace

int newGraphics2DRenderer(int width, int height, int graphics) {
    const Call call;
    Renderer2DObject renderer;
    renderer.graphics = graphics;
    resizeAndWipe(call, renderer, {width, height});
    return call.add(std::move(renderer));
}

void deleteGraphics2DRenderer(int renderer) {
    const Call call;
    call.get<Renderer2DObject>(renderer);
    call.objects().remove(renderer);
}

void setGraphics2DColor(int renderer, int red, int green, int blue, int alpha) {
    setGraphics2DColor(renderer, {red, green, blue, alpha});
}

void setGraphics2DColor(int renderer, const std::vector<int>& rgba) {
    const Call call;
    call.get<Renderer2DObject>(renderer).background = call.color(rgba);
}

void setGraphics2DSize(int renderer, int width, int height) {
    const Call call;
    resizeAndWipe(call, call.get<Renderer2DObject>(renderer), {width, height});
}

void paintGraphics2D(int renderer) {
    const Call call;
    wipe(call, call.get<Renderer2DObject>(renderer));
}

void clearGraphics2D(int renderer) {
    Call().guard([&] { paintGraphics2D(renderer); });
}

void setDrawColor(int renderer, int red, int green, int blue, int alpha) {
    setDrawColor(renderer, {red, green, blue, alpha});
}

void setDrawColor(int renderer, const std::vector<int>& rgba) {
    const Call call;
    call.get<Renderer2DObject>(renderer).color = call.color(rgba);
}

void setDrawFontSize(int renderer, int size) {
    const Call call;
    call.get<Renderer2DObject>(renderer).font_size = call.fontSize(size);
}

void drawPoint(int renderer, int x, int y, int radius, bool is_filled) {
    // Far beyond any picture, and small enough that sums fit an int.
    constexpr int kFarthest = 1 << 29;

    const glm::ivec3 disc = glm::clamp(glm::ivec3(x, y, radius), -kFarthest, kFarthest);
    drawShape(Call(), renderer, ellipseOf(is_filled),
              {glm::ivec2(disc) - disc.z, glm::ivec2(2 * disc.z)});
}

void drawLine(int renderer, int x1, int y1, int x2, int y2) {
    drawWith(Call(), renderer, [&](Canvas& canvas, const Renderer2DObject& object) {
        canvas.drawLine({x1, y1}, {x2, y2}, object.color);
    });
}

void drawRectangle(int renderer, int x, int y, int width, int height, bool is_filled) {
    drawShape(Call(), renderer, rectangleOf(is_filled), {{x, y}, {width, height}});
}

void drawRect(int renderer, int x, int y, int width, int height, bool is_filled) {
    drawShape(Call(), renderer, rectangleOf(is_filled), {{x, y}, {width, height}});
}

void drawEllipse(int renderer, int x, int y, int width, int height, bool is_filled) {
    drawShape(Call(), renderer, ellipseOf(is_filled), {{x, y}, {width, height}});
}

void drawOval(int renderer, int x, int y, int width, int height, bool is_filled) {
    drawShape(Call(), renderer, ellipseOf(is_filled), {{x, y}, {width, height}});
}

void drawText(int renderer, int x, int y, const std::string& text) {
    drawWith(Call(), renderer, [&](Canvas& canvas, const Renderer2DObject& object) {
        canvas.drawText({x, y}, text, textStyleOf(object), object.color);
    });
}

void drawText(int renderer, int x, int y, int line_width, int line_height,
              const std::string& text) {
    drawWith(Call(), renderer, [&](Canvas& canvas, const Renderer2DObject& object) {
        const TextStyle style = textStyleOf(object);
        Vec2 start(x, y);
        for (const std::string_view line : style.wrap(text, line_width)) {
            canvas.drawText(start, line, style, object.color);
            start.y += line_height;
        }
    });
}

}  // namespace kouten::graphics3d
