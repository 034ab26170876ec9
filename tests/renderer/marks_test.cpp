// Lines and dots.

#include <numbers>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

using Marks = Canvas;

double discArea(double radius) {
    return std::numbers::pi * radius * radius;
}

TEST_F(Marks, LineHasItsWidthAndRoundEnds) {
    frame.lines = {{.from = {-1, -2, 0}, .to = {2, 2, 0}, .width = 3}};
    for (const float scale : {1.0F, 2.0F}) {
        frame.pixel_scale = scale;
        draw();
        EXPECT_NEAR(area(), 100 * 3 * scale + discArea(1.5 * scale), 3);
        EXPECT_TRUE(isNear(centroid(), {0.5, 0, 0}, 0.005));
    }
}

TEST_F(Marks, ArrowheadIsATriangleThatEndsAtTheTip) {
    frame.lines = {{.from = {-2, 0, 0}, .to = {2, 0, 0}, .width = 2, .arrowhead = 20}};
    draw();
    EXPECT_NEAR(area(), 60 * 2 + 20 * 7.2, 5);
    EXPECT_TRUE(shows({1.1, 0.2}, kWhite));
    EXPECT_TRUE(shows({0.9, 0.2}, kBlack));
    EXPECT_TRUE(shows({2.1, 0}, kBlack));
}

TEST_F(Marks, LineFromFarAwayStaysOnCourse) {
    frame.lines = {{.from = {-1e12, -1e12 + 1, 0}, .to = {1e12, 1e12 + 1, 0}, .width = 3}};
    draw();
    EXPECT_TRUE(isNear(centroid(), {-0.5, 0.5, 0}, 0.01));
}

TEST_F(Marks, WhatIsBehindTheCameraIsCutOff) {
    frame.lines = {{.from = {1, 0, 0}, .to = {1, 0, 30}, .width = 4}};
    frame.dots = {{.center = {0, 0, 20}, .pixel_radius = 9}};
    draw();
    EXPECT_NEAR(area(), 44 * 4 + discArea(2) / 2, 2);
    EXPECT_TRUE(shows({2, 0}, kWhite));
}

TEST_F(Marks, DiscAddsItsTwoRadii) {
    frame.dots = {{.center = {0.5, -0.5, 5}, .radius = 0.25, .pixel_radius = 5}};
    draw();
    EXPECT_NEAR(area(), discArea(15), 2);
    EXPECT_TRUE(isNear(centroid(), {1, -1, 0}, 0.005));
}

TEST_F(Marks, ShowThroughASurfaceAsMuchAsAsked) {
    add(makeSquare(1), kBlue);
    for (const float share : {0.0F, 0.25F, 1.0F}) {
        frame.lines = {{{-3, 0, -1}, {3, 0, -1}, Rgba(kRed, 1), 4, 0, share}};
        draw();
        EXPECT_TRUE(shows({0, 0}, {share, 0, 1 - share}));
        EXPECT_TRUE(shows({2, 0}, kRed));
    }
}

TEST_F(Marks, LineInASlopingSurfaceIsSeenWhole) {
    const Placement slope = Placement().rotated({1, 1, 0}, 0.7);
    frame.lines = {{slope.pointToWorld({-1, 0, 0}), slope.pointToWorld({1, 0, 0}), Rgba(1), 2}};
    draw();
    const double alone = area();
    add(makeSquare(2), kBlue, slope);
    draw();
    EXPECT_NEAR(area(), alone, 0.5);
}

TEST_F(Marks, TakeTheirPlaceInDepth) {
    frame.dots = {{{-1, 0, 1}, Rgba(kRed, 1), 0.5},
                  {{-1, 0, -1}, Rgba(kGreen, 1), 0.5},
                  {{1, 0, -1}, Rgba(kGreen, 1), 0.5}};
    add(makeSquare(3), kBlue).material->opacity = 0.5F;
    draw();
    EXPECT_TRUE(shows({-1, 0}, kRed));
    EXPECT_TRUE(shows({1, 0}, {0, 0.5, 0.5}));
}

}  // namespace
}  // namespace kouten::test
