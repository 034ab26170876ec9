// How each widget is drawn, and so where its parts are.

#include <algorithm>
#include <cmath>

#include "core/src/text/text.h"
#include "graphics3d/src/gui/widget.h"

namespace kouten::graphics3d {
namespace {

constexpr Pixel kInk{40, 42, 46, 255};
constexpr Pixel kPaper{255, 255, 255, 255};
constexpr Pixel kEdge{140, 148, 158, 255};
constexpr Pixel kButtonFace{222, 229, 238, 255};
constexpr Pixel kPressedFace{184, 200, 222, 255};
constexpr Pixel kAccent{52, 112, 196, 255};

// In pixels.
constexpr int kTextMargin = 5;
constexpr int kCheckSide = 14;
constexpr int kKnobRadius = 7;
constexpr int kTrackHeight = 4;

/// Half the height of a capital letter, in font sizes.
constexpr double kHalfCapital = 0.36;

/// Where a text field's text starts. It is scrolled so that the caret shows.
double startOfText(const Widget& field, int width, const TextStyle& style) {
    const std::string_view before =
        std::string_view(field.text).substr(0, field.has_focus ? field.caret : 0);
    return std::min<double>(kTextMargin, width - kTextMargin - style.widthOf(before));
}

class WidgetPainter {
public:
    WidgetPainter(const Widget& widget, const glm::ivec2& size, const Font* font, Canvas canvas)
        : widget_(widget), size_(size), style_{font, widget.font_size}, canvas_(canvas) {}

    void draw() {
        switch (widget_.type) {
            case Widget::Type::TextLabel:
                return drawText(0, size_.y);
            case Widget::Type::GridPanel:
                return drawPanel();
            case Widget::Type::Button:
                drawBox({{0, 0}, size_}, widget_.is_pressed ? kPressedFace : kButtonFace, kEdge);
                return drawText(std::max((size_.x - style_.widthOf(widget_.text)) / 2, 2.0),
                                size_.y);
            case Widget::Type::CheckBox:
                return drawCheckBox();
            case Widget::Type::Slider:
                return drawSlider();
            case Widget::Type::TextField:
                return drawField();
        }
    }

private:
    void drawBox(const PixelBox& box, const Pixel& face, const Pixel& edge) {
        canvas_.fillRectangle(box, face);
        canvas_.strokeRectangle({box.corner, box.size - 1}, edge);
    }

    /// Midway between the top and `bottom`.
    void drawText(double left, int bottom) {
        canvas_.drawText({left, bottom / 2.0 + kHalfCapital * style_.size}, widget_.text, style_,
                         kInk);
    }

    void drawPanel() {
        if (widget_.text.empty()) {
            canvas_.fillRectangle({{0, 0}, size_}, kWindowGrey);
        } else {
            drawBox({{0, 0}, size_}, kWindowGrey, kEdge);
            drawText(kTextMargin, interiorOf(widget_, size_).corner.y);
        }
    }

    void drawCheckBox() {
        const bool is_on = widget_.value != 0;
        const glm::ivec2 corner(2, (size_.y - kCheckSide) / 2);
        canvas_.fillRectangle({{0, 0}, size_}, kWindowGrey);
        drawBox({corner, glm::ivec2(kCheckSide)}, is_on ? kAccent : kPaper,
                is_on ? kAccent : kEdge);
        for (int row = 0; is_on && row < 2; ++row) {
            const glm::ivec2 foot = corner + glm::ivec2(5, 9 + row);
            canvas_.drawLine(foot - 2, foot, kPaper);
            canvas_.drawLine(foot, foot + glm::ivec2(5, -5), kPaper);
        }
        drawText(corner.x + kCheckSide + kTextMargin, size_.y);
    }

    void drawSlider() {
        const double range = widget_.max - widget_.min;
        const int travel = size_.x - 2 * kKnobRadius;
        const auto done = static_cast<int>(
            std::lround(range > 0 ? travel * ((widget_.value - widget_.min) / range) : 0));
        const glm::ivec2 track(kKnobRadius, (size_.y - kTrackHeight) / 2);
        canvas_.fillRectangle({{0, 0}, size_}, kWindowGrey);
        canvas_.fillRectangle({track, {travel, kTrackHeight}}, kPressedFace);
        canvas_.fillRectangle({track, {done, kTrackHeight}}, kAccent);
        canvas_.fillEllipse({{done, size_.y / 2 - kKnobRadius}, glm::ivec2(2 * kKnobRadius)},
                            kAccent);
    }

    void drawField() {
        const double start = startOfText(widget_, size_.x, style_);
        canvas_.fillRectangle({{0, 0}, size_}, kPaper);
        drawText(start, size_.y);
        if (widget_.has_focus) {
            const auto x =
                static_cast<int>(start + style_.widthOf(widget_.text.substr(0, widget_.caret)));
            canvas_.fillRectangle({{x, (size_.y - style_.size) / 2 - 1}, {1, style_.size + 2}},
                                  kInk);
        }
        canvas_.strokeRectangle({{0, 0}, size_ - 1}, widget_.has_focus ? kAccent : kEdge);
    }

    const Widget& widget_;
    glm::ivec2 size_;
    TextStyle style_;
    Canvas canvas_;
};

}  // namespace

void drawWidget(const Widget& widget, const glm::ivec2& size, const Font* font, Canvas canvas) {
    WidgetPainter(widget, size, font, canvas).draw();
}

PixelBox interiorOf(const Widget& panel, const glm::ivec2& size) {
    if (panel.text.empty()) {
        return {{0, 0}, size};
    }
    const glm::ivec2 corner(kTextMargin, panel.font_size + 2 * kTextMargin);
    return {corner, glm::max(size - corner - kTextMargin, 0)};
}

double sliderValueAt(const Widget& slider, int width, int x) {
    const double share =
        static_cast<double>(x - kKnobRadius) / std::max(width - 2 * kKnobRadius - 1, 1);
    return std::lerp(slider.min, slider.max, std::clamp(share, 0.0, 1.0));
}

std::size_t caretAt(const Widget& field, int width, const Font* font, int x) {
    const TextStyle style{font, field.font_size};
    double left = startOfText(field, width, style);
    std::size_t caret = 0;
    while (caret < field.text.size()) {
        const std::string_view next = firstCharacter(std::string_view(field.text).substr(caret));
        if (x < left + style.widthOf(next) / 2) {
            break;
        }
        left += style.widthOf(next);
        caret += next.size();
    }
    return caret;
}

}  // namespace kouten::graphics3d
