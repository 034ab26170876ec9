#include "app/samples/kit/board.h"

#include <cmath>
#include <utility>

#include "app/samples/kit/props.h"
#include "app/samples/marks.h"

namespace kouten::app {
namespace {

constexpr double kGreenRadiansPerSecond = 0.8;
constexpr Line kPieceEdge{.width = 2.5F, .show_through = 1};

/// Fills a shape with unlit colour, through which an overlap shows.
void fillPiece(const SharedMesh& mesh, const TurnedRectangle& place, const Rgba& color,
               Frame& frame) {
    const Placement flattened = Placement()
                                    .scaled({place.half_extents, 1e-3})
                                    .rotated({0, 0, 1}, place.angle)
                                    .moved(onBoard(place.center));
    const Material ink{.diffuse = Color(0), .emission = Color(color), .opacity = 0.42F};
    frame.surfaces.push_back(
        {.mesh = mesh, .instances = {{flattened}}, .material = ink, .cull_back = true});
}

}  // namespace

Board::Board(const Settings& settings)
    : half_size_(settings.half_size),
      blue_tenths_(glm::round(settings.blue * 10.0)),
      green_radius_(settings.green_radius),
      green_orbits_(settings.green_orbits) {}

Vec2 Board::green() const {
    return -green_radius_ * Vec2(std::cos(phase_), green_orbits_ ? std::sin(phase_) : 0);
}

Framing Board::framing() const {
    return {.bounds = {onBoard(-half_size_), onBoard(half_size_)},
            .yaw = 0,
            .pitch = 0,
            .has_ground = false};
}

void Board::step() {
    if (green_moves_) {
        phase_ += kGreenRadiansPerSecond * kSampleStep;
    }
}

void Board::draw(Frame& frame) const {
    for (int axis = 0; axis < 2; ++axis) {
        const int last = static_cast<int>(half_size_[axis]);
        for (int at = -last; at <= last; ++at) {
            Line rule{.from = {-half_size_, -0.01},
                      .to = {half_size_, -0.01},
                      .color = faded(palette::kText, at == 0 ? 0.25 : 0.07)};
            rule.from[axis] = rule.to[axis] = at;
            frame.lines.push_back(rule);
        }
    }

    const Line path{.color = faded(palette::kClear, 0.35), .width = 1.5F};
    if (green_orbits_) {
        drawRing(Vec3(0), {0, 0, 1}, green_radius_, path, frame);
    } else {
        drawStroke({-green_radius_, 0}, {green_radius_, 0}, path, frame);
    }

    // These tell the pieces apart when both are red.
    for (const auto& [center, color] :
         {std::pair(blue(), palette::kBlue), std::pair(green(), palette::kClear)}) {
        frame.dots.push_back(
            {.center = onBoard(center), .color = color, .pixel_radius = 5, .show_through = 1});
    }
}

std::vector<ControlRow> Board::controls() {
    const auto move = [this](const char* label, Key key, glm::ivec2 tenths) {
        return repeating(label, key, [this, tenths] {
            const glm::ivec2 limit(half_size_ * 10.0);
            blue_tenths_ = glm::clamp(blue_tenths_ + tenths, -limit, limit);
        });
    };
    return {{"Move blue",
             {move("Left", Key::H, {-1, 0}), move("Down", Key::J, {0, -1}),
              move("Up", Key::K, {0, 1}), move("Right", Key::L, {1, 0})}},
            {"Green",
             {toggle("Moves", Key::S, green_moves_), toggle("Orbits", Key::O, green_orbits_)}}};
}

Reading verdictOn(const PlanarRelation& relation) {
    return relation.collides ? Reading{"Verdict", "colliding", palette::kContact}
                             : Reading{"Verdict", "apart", palette::kClear};
}

std::array<Vec2, 4> cornersOf(const TurnedRectangle& rectangle) {
    const Vec2 turn(std::cos(rectangle.angle), std::sin(rectangle.angle));
    const Vec2 along = turn * rectangle.half_extents.x;
    const Vec2 across = Vec2(-turn.y, turn.x) * rectangle.half_extents.y;
    const Vec2& center = rectangle.center;
    return {center - along - across, center + along - across, center + along + across,
            center - along + across};
}

void drawStroke(const Vec2& from, const Vec2& to, Line style, Frame& frame) {
    style.from = onBoard(from);
    style.to = onBoard(to);
    style.show_through = 1;
    frame.lines.push_back(style);
}

void drawPiece(const Disk& disk, const Rgba& color, Frame& frame) {
    fillPiece(unitBall(), {disk.center, Vec2(disk.radius)}, color, frame);
    Line edge = kPieceEdge;
    edge.color = color;
    drawRing(onBoard(disk.center), {0, 0, 1}, disk.radius, edge, frame);
}

void drawPiece(const TurnedRectangle& rectangle, const Rgba& color, Frame& frame) {
    fillPiece(unitBox(), rectangle, color, frame);
    const std::array<Vec2, 4> corners = cornersOf(rectangle);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        drawStroke(corners[i], corners[(i + 1) % corners.size()],
                   {.color = color, .width = kPieceEdge.width}, frame);
    }
}

}  // namespace kouten::app
