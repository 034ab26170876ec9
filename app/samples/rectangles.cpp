// The separating axis test. Each rectangle casts a shadow on every axis that runs along an edge,
// and they are apart if the shadows on any one axis leave a gap.

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/board.h"
#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::rectangles {
namespace {
constexpr Vec2 kHalfExtents(3, 1);
constexpr int kTurnDegrees = 5;

/// An axis is only a direction. It is drawn as a ruler below the rectangles or to their left.
class Ruler {
public:
    Ruler(const Vec2& axis, const TurnedRectangle& a, const TurnedRectangle& b)
        : axis_(axis), outward_(axis.y, -axis.x) {
        if (glm::dot(outward_, Vec2(0.3, 1)) > 0) {
            outward_ = -outward_;
        }
        for (const TurnedRectangle& rectangle : {a, b}) {
            for (const Vec2& corner : cornersOf(rectangle)) {
                near_side_ = std::max(near_side_, glm::dot(corner, outward_) + 1);
                far_side_ = std::min(far_side_, glm::dot(corner, outward_) - 1);
            }
        }
    }

    const Vec2& axis() const { return axis_; }

    Vec2 at(double along, double inward = 0) const {
        return axis_ * along + outward_ * (near_side_ - inward);
    }

    const Vec2& outward() const { return outward_; }

    /// Beyond the rectangles.
    Vec2 opposite(double along) const { return axis_ * along + outward_ * far_side_; }

private:
    Vec2 axis_;
    Vec2 outward_;
    double near_side_ = 0;
    double far_side_ = 0;
};

/// The shadow of one rectangle. On the axis that decides, lines join it to the corners that cast
/// it.
void drawShadow(const TurnedRectangle& rectangle, const Ruler& ruler,
                const ProjectionInterval& shadow, double inward, const Rgba& color, bool decides,
                Frame& frame) {
    drawStroke(ruler.at(shadow.min, inward), ruler.at(shadow.max, inward),
               {.color = faded(color, decides ? 1 : 0.5), .width = 5}, frame);
    if (decides) {
        const auto [first, last] =
            std::ranges::minmax(cornersOf(rectangle), {},
                                [&](const Vec2& corner) { return glm::dot(corner, ruler.axis()); });
        drawStroke(first, ruler.at(shadow.min, inward), {.color = faded(color, 0.45)}, frame);
        drawStroke(last, ruler.at(shadow.max, inward), {.color = faded(color, 0.45)}, frame);
    }
}

/// The axis points from A to B, so the gap or the overlap is between A's end and B's start.
void drawGap(const PlanarRelation& relation, const Ruler& ruler, Frame& frame) {
    const Projection& widest = relation.widest;
    const double middle = (widest.a.max + widest.b.min) / 2;
    const Rgba color = relation.collides ? palette::kContact : palette::kRay;

    drawStroke(ruler.at(widest.a.max), ruler.at(widest.b.min), {.color = color, .width = 5}, frame);
    if (!relation.collides) {
        drawStroke(ruler.at(middle), ruler.opposite(middle), {.color = color, .width = 1.5F},
                   frame);
    }
    drawCaption(
        onBoard(ruler.at(middle, -0.5)),
        fmt::format("{} {:.2f}", relation.collides ? "overlap" : "gap", std::abs(widest.gap)),
        color, frame, 0.5 - 0.5 * ruler.outward());
}

Control turn(const char* label, Key key, int& degrees, int by) {
    return repeating(label, key, [&degrees, by] { degrees = (degrees + by + 360) % 360; });
}

class Rectangles final : public Sample {
public:
    Framing framing() const override { return board_.framing(); }

    void step() override { board_.step(); }

    void draw(Frame& frame) const override {
        const PlanarRelation relation = relatePlanar(blue(), green());
        board_.draw(frame);

        for (const Projection& tried : relation.tried) {
            const bool decides =
                tried.axis == relation.widest.axis || tried.axis == -relation.widest.axis;
            const Ruler ruler(tried.axis, blue(), green());
            drawStroke(ruler.at(std::min(tried.a.min, tried.b.min) - 1),
                       ruler.at(std::max(tried.a.max, tried.b.max) + 1),
                       {.color = faded(palette::kText, decides ? 0.9 : 0.3), .width = 1.5F}, frame);
            drawShadow(blue(), ruler, tried.a, 0.18, palette::kBlue, decides, frame);
            drawShadow(green(), ruler, tried.b, -0.18, palette::kClear, decides, frame);
        }
        drawGap(relation, Ruler(relation.widest.axis, blue(), green()), frame);

        drawPiece(blue(), relation.collides ? palette::kContact : palette::kBlue, frame);
        drawPiece(green(), relation.collides ? palette::kContact : palette::kClear, frame);
    }

    SamplePanel panel() override {
        const PlanarRelation relation = relatePlanar(blue(), green());
        SamplePanel panel{
            .rows = board_.controls(),
            .readings = {verdictOn(relation),
                         {"Gap", fmt::format("{:.2f}", relation.widest.gap)},
                         {"Axes tried", std::to_string(relation.tried.size())},
                         {"Angles", fmt::format("{}° and {}°", blue_degrees_, green_degrees_)}}};
        panel.rows.push_back({"Turn blue",
                              {turn("Left", Key::U, blue_degrees_, kTurnDegrees),
                               turn("Right", Key::I, blue_degrees_, -kTurnDegrees)}});
        panel.rows.push_back({"Turn green",
                              {turn("Left", Key::A, green_degrees_, kTurnDegrees),
                               turn("Right", Key::D, green_degrees_, -kTurnDegrees)}});
        return panel;
    }

private:
    static double radians(int degrees) { return degrees / 180.0 * std::numbers::pi; }

    TurnedRectangle blue() const { return {board_.blue(), kHalfExtents, radians(blue_degrees_)}; }

    TurnedRectangle green() const {
        return {board_.green(), kHalfExtents, radians(green_degrees_)};
    }

    Board board_{{.half_size = {10, 7}, .blue = {3, 1}, .green_radius = 4.5, .green_orbits = true}};
    int blue_degrees_ = 0;
    int green_degrees_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Rectangles>();
}

}  // namespace kouten::app::rectangles
