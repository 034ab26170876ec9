// Two disks in a plane, which turn red while they touch.

#include <fmt/format.h>

#include <kouten/collision.h>

#include "app/samples/kit/board.h"
#include "app/samples/kit/props.h"
#include "app/samples/makers.h"
#include "app/samples/marks.h"

namespace kouten::app::disks {
namespace {

constexpr double kRadius = 1;

class Disks final : public Sample {
public:
    Framing framing() const override { return board_.framing(); }

    void step() override { board_.step(); }

    void draw(Frame& frame) const override {
        const PlanarRelation relation = relatePlanar(blue(), green());
        board_.draw(frame);
        drawPiece(blue(), relation.collides ? palette::kContact : palette::kBlue, frame);
        drawPiece(green(), relation.collides ? palette::kContact : palette::kClear, frame);

        // The axis runs from centre to centre. Along it lie two radii, and the gap or the overlap.
        const Vec2 blue_rim = blue().center + relation.widest.axis * kRadius;
        const Vec2 green_rim = green().center - relation.widest.axis * kRadius;
        const Rgba gap_color = relation.collides ? palette::kText : palette::kRay;
        drawStroke(blue().center, blue_rim, {.color = palette::kBlue, .width = 2}, frame);
        drawStroke(green().center, green_rim, {.color = palette::kClear, .width = 2}, frame);
        drawStroke(blue_rim, green_rim, {.color = gap_color, .width = 3.5F}, frame);

        drawCaption({0, -3.5, 0},
                    fmt::format("distance {:.2f} {} radii {} + {}", distance(),
                                relation.collides ? "≤" : ">", kRadius, kRadius),
                    relation.collides ? palette::kContact : palette::kText, frame);
    }

    SamplePanel panel() override {
        const PlanarRelation relation = relatePlanar(blue(), green());
        return {.rows = board_.controls(),
                .readings = {verdictOn(relation),
                             {"Distance", fmt::format("{:.2f}", distance())},
                             {"Gap", fmt::format("{:.2f}", relation.widest.gap)}}};
    }

private:
    Disk blue() const { return {board_.blue(), kRadius}; }

    Disk green() const { return {board_.green(), kRadius}; }

    double distance() const { return glm::distance(board_.blue(), board_.green()); }

    Board board_{{.half_size = {5, 4}, .blue = {2, 1.2}, .green_radius = 3}};
};

}  // namespace

std::unique_ptr<Sample> make() {
    return std::make_unique<Disks>();
}

}  // namespace kouten::app::disks
