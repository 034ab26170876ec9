// Where things land in the picture.

#include <algorithm>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

using Projection = Canvas;

TEST_F(Projection, FollowsPerspective) {
    add(makeSquare(0.5), kWhite, Placement().moved({1, 0.5, 5}));
    draw();
    EXPECT_NEAR(area(), 40 * 40, 1);
    EXPECT_TRUE(isNear(centroid(), {2, 1, 0}, 0.002));
}

TEST_F(Projection, KeepsPixelsSquareInAWidePicture) {
    add(makeSquare(1));
    renderer.draw(frame, {301, kSide});
    const Image wide = renderer.capture();
    EXPECT_EQ(wide.width(), 301);
    EXPECT_EQ(wide.at(150 + 19, kSide / 2)[0], 255);
    EXPECT_EQ(wide.at(150 + 21, kSide / 2)[0], 0);
}

TEST_F(Projection, AntialiasesEdges) {
    add(makeSquare(1), kWhite, Placement().rotated({0, 0, 1}, 0.3));
    draw();
    const auto is_blend = [](const Pixel& pixel) { return pixel[0] > 20 && pixel[0] < 235; };
    EXPECT_GT(std::ranges::count_if(image.pixels(), is_blend), 100);
    EXPECT_NEAR(area(), 40 * 40, 3);
}

TEST_F(Projection, PutsTheNearerSurfaceInFront) {
    add(makeSquare(1), kRed, Placement().moved({0, 0, 0.01}));
    add(makeSquare(2), kGreen);
    draw();
    EXPECT_TRUE(shows({0, 0}, kRed));
    EXPECT_TRUE(shows({1.5, 0}, kGreen));
}

TEST_F(Projection, ClipsAtTheNearAndFarDepths) {
    add(makeSquare(0.5), kRed, Placement().moved({0, 0, 1.1}));
    add(makeSquare(1), kGreen);
    add(makeSquare(3), kBlue, Placement().moved({0, 0, -1.1}));
    frame.camera.near_depth = 9;
    frame.camera.far_depth = 11;
    draw();
    EXPECT_TRUE(shows({0, 0}, kGreen));
    EXPECT_TRUE(shows({2, 0}, kBlack));
}

TEST_F(Projection, IsTheSameAtAnyScaleAndPlace) {
    const std::vector<std::pair<double, Vec3>> cases = {
        {1e-6, Vec3(0)}, {1e-3, {5e5, 300, 5e6}}, {1e-40, Vec3(0)}, {1e45, {1e47, 0, 0}}};
    for (const auto& [scale, place] : cases) {
        Mesh square = makeSquare(1);
        for (Vec3& position : square.positions) {
            position = (position + Vec3(0.5, 0.25, 0)) * scale + place;
        }
        frame.surfaces.clear();
        add(square);
        frame.lights = {{.vector = {0, 0, 1}}};
        frame.camera.position = place + Vec3(0, 0, 10 * scale);
        frame.camera.near_depth = scale;
        draw();
        EXPECT_NEAR(area(), 40 * 40, 1) << scale;
        EXPECT_TRUE(isNear(centroid(), {0.5, 0.25, 0}, 0.002)) << scale;
    }
}

TEST_F(Projection, HoldsADetailOfAVastMeshSteady) {
    const Vec3 place(5e5, 300, 5e6);
    Mesh mesh = makeSquare(1e-3);
    for (Vec3& position : mesh.positions) {
        position += place;
    }
    mesh.positions.insert(mesh.positions.end(), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    mesh.triangles.push_back({4, 5, 6});
    mesh.triangle_faces.push_back(0);
    add(mesh);
    frame.camera.near_depth = 1e-3;

    for (int pixels = 0; pixels < 8; ++pixels) {
        const double shift = pixels / kPixelsPerUnit;
        frame.camera.position = place + Vec3(shift, 0, 10) * 1e-3;
        draw();
        EXPECT_TRUE(isNear(centroid(), {-shift, 0, 0}, 0.005));
    }
}

using Backdrop = Canvas;

TEST_F(Backdrop, BlendsFromTopToBottom) {
    frame.background_top = {1, 0, 0, 1};
    frame.background_bottom = {0, 0, 1, 1};
    draw();
    for (const double y : {-3.025, 0.025, 1.525}) {
        const double height = 0.5 + y * kPixelsPerUnit / kSide;
        EXPECT_TRUE(shows({1, y}, {height, 0, 1 - height}));
    }
}

TEST_F(Backdrop, MayBeTransparent) {
    frame.background_top = frame.background_bottom = Rgba(0);
    add(makeSquare(1), kRed).material->opacity = 0.2F;
    draw();
    EXPECT_EQ(image.at(0, 0)[3], 0);
    EXPECT_EQ(image.at(kSide / 2, kSide / 2), (Pixel{255, 0, 0, 51}));
}

TEST_F(Backdrop, HasGridLinesAtMultiplesOfTheSpacingEvenFarAway) {
    frame.camera.position = {5e6 - 1.025, 10, -5e6};
    frame.camera.forward = {0, -1, 0};
    frame.camera.up = {0, 0, -1};
    frame.ground = Ground{.center = {5e6, 0, -5e6},
                          .radius = 100,
                          .spacing = 2,
                          .color = {0, 0, 1, 1},
                          .line_color = {1, 0, 0, 1}};
    draw();
    EXPECT_TRUE(shows({1.025, 1}, kRed));
    EXPECT_TRUE(shows({-0.975, 1}, {0.45, 0, 0.55}));
    EXPECT_TRUE(shows({0, 1}, kBlue));

    frame.ground->center.y = 11;
    frame.camera.forward = {0, 1, 0};
    draw();
    EXPECT_TRUE(shows({0, 1}, kBlack));
}

using BadFrame = Canvas;

TEST_F(BadFrame, IsRefusedWithItsCauseAndDoesNoHarm) {
    EXPECT_TRUE(isRefused("no frame", [&] { renderer.capture(); }));
    EXPECT_TRUE(isRefused("0x5", [&] { renderer.draw(frame, {0, 5}); }));
    EXPECT_TRUE(isRefused("8192", [&] { renderer.draw(frame, {5, kMaxFrameSide + 1}); }));

    const auto is_refused = [&](std::string_view words, const Frame& bad) {
        return isRefused(words, [&] { renderer.draw(bad, {8, 8}); });
    };
    EXPECT_TRUE(is_refused("forward", {.camera = {.forward = {0, 1, 0}}}));
    EXPECT_TRUE(is_refused("field of view", {.camera = {.fov_y = 0}}));
    EXPECT_TRUE(is_refused("near depth", {.camera = {.near_depth = 0}}));
    EXPECT_TRUE(is_refused("at most 16", {.lights = std::vector<Light>(kMaxLights + 1)}));
    EXPECT_TRUE(is_refused("direction", {.lights = {{.vector = Vec3(0)}}}));
    EXPECT_TRUE(is_refused("directional light", {.shadows = Shadows{}}));
    EXPECT_TRUE(is_refused("spacing", {.ground = Ground{.spacing = 0}}));
    EXPECT_TRUE(is_refused("needs a mesh", {.surfaces = {{}}}));

    Mesh broken = makeSquare(1);
    broken.triangles[1][2] = 4;
    EXPECT_TRUE(is_refused("triangles", {.surfaces = {{.mesh = std::make_shared<Mesh>(broken)}}}));

    add(Mesh());
    add(makeSquare(1));
    draw();
    EXPECT_NEAR(area(), 40 * 40, 1);
}

TEST_F(Canvas, SharesTheProcessWithAnotherRenderer) {
    add(makeSquare(1));
    draw();
    Renderer().draw(frame, {8, 8});
    EXPECT_EQ(renderer.capture(), image);
}

}  // namespace
}  // namespace kouten::test
