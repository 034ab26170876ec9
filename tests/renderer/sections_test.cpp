// Seeing inside: clip planes, surfaces that show through, and the orthographic camera.

#include <kouten/models/shapes.h>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

using Sections = Canvas;

TEST_F(Sections, APlaneCutsSmallAndLargeMeshesAndWireframes) {
    for (const Mesh& mesh : {makeSquare(1), makeSphere()}) {
        for (const bool wireframe : {false, true}) {
            frame.surfaces.clear();
            add(mesh).wireframe = wireframe;
            draw();
            const double whole = area();
            frame.surfaces[0].clip = {Vec3(0), {3, 0, 0}};
            draw();
            EXPECT_NEAR(area() / whole, 0.5, 0.05);
            EXPECT_LT(centroid().x, -0.3);
        }
    }
    frame.surfaces[0].clip = {Vec3(0), Vec3(0)};
    EXPECT_TRUE(isRefused("clip plane", [&] { draw(); }));
}

TEST_F(Sections, WhatIsCutAwayCastsNoShadow) {
    frame.lights = {{.vector = {1, 0, 1}}};
    frame.shadows = Shadows{.radius = 5};
    add(makeSquare(3));
    add(makeSquare(0.5), Color(1), Placement().moved({1, 0, 2}));
    draw();
    EXPECT_TRUE(shows({-1, 0}, kBlack));
    frame.surfaces[1].clip = {{0, 0, 1}, {0, 0, 1}};
    draw();
    EXPECT_FALSE(shows({-1, 0}, kBlack));
}

TEST_F(Sections, ASurfaceShowsThroughOthersButNotThroughItself) {
    add(makeBox({2, 2, 0.1}), Color(1)).hidden_color = {0, 1, 0, 1};
    add(makeSquare(1), Color(1, 0, 0), Placement().moved({1, 0, 1}));
    draw();
    EXPECT_TRUE(shows({-0.5, 0}, kWhite));
    EXPECT_TRUE(shows({0.5, 0}, kGreen));
    EXPECT_TRUE(shows({1.5, 0}, kRed));
}

TEST_F(Sections, AnOrthographicCameraKeepsSizesAtEveryDepth) {
    frame.camera.orthographic_height = kSide / kPixelsPerUnit;
    EXPECT_TRUE(isRefused("far depth", [&] { draw(); }));
    frame.camera.far_depth = 100;
    frame.camera.fov_y = 0;

    for (const double z : {8.0, -50.0}) {
        frame.surfaces.clear();
        add(makeSquare(1), Color(1), Placement().moved({1, 1, z}));
        frame.dots = {{.center = {-2, -2, z}, .color = {0, 1, 0, 1}, .radius = 0.5}};
        frame.lines = {{{1, -2, z}, {1, 3, z - 2}, {0, 0, 1, 1}, 4}};
        draw();
        EXPECT_NEAR(area(), 4 * kPixelsPerUnit * kPixelsPerUnit, 2);
        EXPECT_TRUE(isNear(centroid(), {1, 1, 0}, 0.01));
        EXPECT_TRUE(shows({-2.4, -2}, kGreen) && shows({-2.6, -2}, kBlack));
        EXPECT_TRUE(shows({1, -1}, kBlue) && shows({1, 1}, kWhite));
    }
}

// The red pane is in front, though its middle is the farther from the eye.
TEST_F(Sections, AnOrthographicCameraBlendsByDepth) {
    frame.camera = {
        .position = {0, 0, 1}, .far_depth = 100, .orthographic_height = kSide / kPixelsPerUnit};
    const Mesh red{.positions = {{-1, -2, 0}, {9, 0, 0}, {-1, 2, 0}}, .triangles = {{0, 1, 2}}};
    const Mesh green{.positions = {{-1, -2, -0.5}, {2, 0, -0.5}, {-1, 2, -0.5}},
                     .triangles = {{0, 1, 2}}};
    add(red, kRed).material->opacity = 0.5F;
    add(green, kGreen).material->opacity = 0.5F;
    draw();
    EXPECT_TRUE(shows({0, 0}, {0.5, 0.25, 0}));

    // As one mesh. Triangles without area make it too large to be pooled.
    for (const std::size_t count : {2U, 200U}) {
        Mesh both{.positions = red.positions, .triangles = {{0, 1, 2}, {3, 4, 5}}};
        both.positions.insert(both.positions.end(), green.positions.begin(), green.positions.end());
        both.colors = {kRed, kRed, kRed, kGreen, kGreen, kGreen};
        both.triangles.resize(count);
        frame.surfaces.clear();
        add(both).material->opacity = 0.5F;
        draw();
        EXPECT_TRUE(shows({0, 0}, {0.5, 0.25, 0})) << count;
    }
}

}  // namespace
}  // namespace kouten::test
