// What belongs to a frame as a whole: overlays, drafts, the camera's shift and the ground's axis.

#include <dlfcn.h>

#include <algorithm>

#include <kouten/models/shapes.h>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

using Frames = Canvas;

/// Paints a square at the bottom left with OpenGL, which it finds as a user interface library does.
void paintCorner(int side) {
    constexpr unsigned kScissorTest = 0x0C11;
    constexpr unsigned kColorBuffer = 0x1800;
    void* library = dlopen("libGL.so.1", RTLD_NOW);
    const auto call = [&]<typename... Arguments>(const char* name, Arguments... arguments) {
        reinterpret_cast<void (*)(Arguments...)>(dlsym(library, name))(arguments...);
    };
    const Rgba red(kRed, 1);
    call("glEnable", kScissorTest);
    call("glScissor", 0, 0, side, side);
    call("glClearBufferfv", kColorBuffer, 0, &red.x);
    call("glDisable", kScissorTest);
}

TEST_F(Frames, OverlayIsReplacedWithoutTheScene) {
    EXPECT_TRUE(isRefused("no frame", [&] { renderer.redrawOverlay({}); }));
    add(makeSquare(3), kBlue);
    renderer.draw(frame, {kSide, kSide}, [] { paintCorner(60); });
    image = renderer.capture();
    EXPECT_EQ(area(), 60 * 60);

    Renderer other;
    other.draw({}, {8, 8});
    renderer.redrawOverlay([] { paintCorner(10); });
    image = renderer.capture();
    EXPECT_EQ(area(), 10 * 10);
    EXPECT_TRUE(shows({-1, -1}, kBlue));

    renderer.redrawOverlay({});
    image = renderer.capture();
    EXPECT_EQ(area(), 0);
}

TEST_F(Frames, DraftHasJaggedEdges) {
    const auto soft_pixels = [&] {
        return std::ranges::count_if(image.pixels(),
                                     [](const Pixel& p) { return p[0] % 255 != 0; });
    };
    add(makeSquare(2), kWhite, Placement().rotated({0, 0, 1}, 0.3));
    for (const bool is_draft : {true, false, true}) {
        frame.is_draft = is_draft;
        draw();
        EXPECT_NEAR(area(), 80 * 80, 10);
        EXPECT_EQ(soft_pixels() == 0, is_draft);
    }
}

TEST_F(Frames, DraftOfAHeavyMeshKeepsItsOutlineAndColours) {
    Mesh ball = makeSphere(Vec3(2.5), 256, 128);
    for (const Vec3& position : ball.positions) {
        ball.colors.emplace_back(1, position.x > 0 ? 1 : 0, 0);
    }
    add(ball);
    draw();
    const Image whole = image;
    const double whole_area = area();

    frame.is_draft = true;
    draw();
    EXPECT_NEAR(area(), whole_area, 0.05 * whole_area);
    EXPECT_TRUE(shows({-1, 0}, kRed));
    EXPECT_TRUE(shows({1, 0}, kRed + kGreen));

    frame.is_draft = false;
    draw();
    EXPECT_TRUE(image == whole);
}

TEST_F(Frames, GroundFadesAwayWithoutAnEdge) {
    frame.ground = Ground{.center = {0.5, -0.5, 0},
                          .radius = 2,
                          .up = {0, 0, 1},
                          .color = Rgba(1),
                          .line_color = Rgba(0)};
    draw();
    EXPECT_TRUE(isNear(centroid(), {0.5, -0.5, 0}, 0.005));
    for (const Vec2& side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        EXPECT_FALSE(shows(Vec2(0.5, -0.5) + 1.8 * side, kBlack));
    }

    // This one reaches behind the eye.
    frame.ground =
        Ground{.center = {0, -1, 10}, .radius = 1e6, .color = Rgba(1), .line_color = Rgba(0)};
    draw();
    for (const Vec2& point : {Vec2(-3.15, -3.15), Vec2(3.15, -3.15), Vec2(3.15, -0.7)}) {
        EXPECT_TRUE(shows(point, kWhite));
    }
    EXPECT_TRUE(shows({0, 0.1}, kBlack));
}

TEST_F(Frames, ShiftSlidesEverythingAlike) {
    add(makeBox(), kBlue, Placement().rotated({1, 1, 0}, 0.5));
    frame.ground = Ground{.center = {0, -1, 0}, .color = Rgba(0.5F)};
    frame.lines = {{.from = {-9, 1, 0}, .to = {9, 2, 0}, .width = 3}};
    frame.dots = {{.center = {-3.5, 0, 0}, .pixel_radius = 4}};
    frame.labels = {{.position = {1, 0, 0}, .text = "A", .pixel_height = 20}};

    // A picture twice as wide shows what a shift brings into view.
    renderer.draw(frame, {2 * kSide, kSide});
    const Image wide = renderer.capture();
    frame.camera.shift = {0.25, 0.125};
    draw();
    int differences = 0;
    for (int y = 0; y < kSide - 16; ++y) {
        for (int x = 0; x < kSide; ++x) {
            differences += std::abs(image.at(x, y)[2] - wide.at(x + 32, y + 16)[2]) > 2 ? 1 : 0;
        }
    }
    EXPECT_LE(differences, 3);
}

TEST_F(Frames, GroundLiesAcrossItsUp) {
    frame.ground = Ground{.radius = 100,
                          .up = {0, 0, 3},
                          .spacing = 0.5,
                          .color = Rgba(kBlue, 1),
                          .line_color = Rgba(1)};
    frame.pixel_scale = 2;
    draw();
    EXPECT_TRUE(shows({2.51, 1.25}, kWhite));
    EXPECT_TRUE(shows({1.25, -2.51}, kWhite));
    EXPECT_TRUE(shows({1.25, 1.25}, kBlue));

    frame.ground->up.z = -1;
    draw();
    EXPECT_TRUE(shows({1.25, 1.25}, kBlack));
    frame.ground->up.z = 0;
    EXPECT_TRUE(isRefused("an up", [&] { draw(); }));
}

TEST_F(Frames, DepthOffsetChangesOnlyWhatHidesWhat) {
    add(makeSquare(1), kRed);
    add(makeSquare(2), kBlue, Placement().moved({0, 0, 1}));
    for (const double offset : {0.0, -0.99, -1.01, -1e9}) {
        frame.surfaces[0].depth_offset = offset;
        draw();
        EXPECT_NEAR(area(), offset < -1 ? 40 * 40 : 0, 1) << offset;
    }
    frame.surfaces[0].depth_offset = 0;
    frame.surfaces[1].depth_offset = 1e30;
    draw();
    EXPECT_TRUE(shows({0, 0}, kRed));
    EXPECT_TRUE(shows({2.1, 0}, kBlue));
}

TEST_F(Frames, SmallMeshesLookAsInstancesDo) {
    frame.lights = {{.vector = {1, 2, 3}}};
    const Mesh ball = makeSphere(Vec3(0.5), 5, 3);
    std::vector<Instance> instances;
    for (int i = 0; i < 40; ++i) {
        const Placement placement = Placement()
                                        .scaled({i % 3 == 0 ? -1 : 1, 1.5, 1})
                                        .moved({0.06 * i, 0, 0.03 * i})
                                        .rotated({0, 0, 1}, i);
        instances.push_back({placement, {1, i / 40.0, 0.5, i % 2 == 0 ? 1 : 0.5}});
    }
    for (const bool cull_front : {false, true}) {
        frame.surfaces.clear();
        add(ball).instances = instances;
        frame.surfaces[0].cull_front = cull_front;
        draw();
        const Image instanced = image;
        EXPECT_GT(area(), 1000);

        frame.surfaces.clear();
        for (const Instance& instance : instances) {
            add(ball).instances = {instance};
            frame.surfaces.back().cull_front = cull_front;
        }
        draw();
        int differences = 0;
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            differences += std::abs(image.pixels()[i][1] - instanced.pixels()[i][1]) > 2 ? 1 : 0;
        }
        EXPECT_LE(differences, 3);
    }
}

}  // namespace
}  // namespace kouten::test
