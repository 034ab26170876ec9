#pragma once

// What the two planar samples share: graph paper, and a blue and a green piece on it.

#include <array>
#include <vector>

#include <glm/ext/vector_int2.hpp>

#include <kouten/collision/planar.h>

#include "app/samples/sample.h"

namespace kouten::app {

/// The keys move the blue piece, and the green one swings or orbits about the origin.
class Board {
public:
    struct Settings {
        Vec2 half_size{0};
        Vec2 blue{0};
        double green_radius = 0;
        bool green_orbits = false;
    };

    explicit Board(const Settings& settings);

    Vec2 blue() const { return Vec2(blue_tenths_) / 10.0; }

    Vec2 green() const;

    Framing framing() const;
    void step();
    void draw(Frame& frame) const;
    std::vector<ControlRow> controls();

private:
    Vec2 half_size_;
    glm::ivec2 blue_tenths_;
    double green_radius_;
    bool green_orbits_;
    bool green_moves_ = true;
    double phase_ = 0;
};

/// The board is the plane z = 0.
inline Vec3 onBoard(const Vec2& point) {
    return {point, 0};
}

/// Whether they collide, in words.
Reading verdictOn(const PlanarRelation& relation);

/// In order round it.
std::array<Vec2, 4> cornersOf(const TurnedRectangle& rectangle);

/// Draws a line in the given style, on top of all that was drawn before.
void drawStroke(const Vec2& from, const Vec2& to, Line style, Frame& frame);

void drawPiece(const Disk& disk, const Rgba& color, Frame& frame);
void drawPiece(const TurnedRectangle& rectangle, const Rgba& color, Frame& frame);

}  // namespace kouten::app
