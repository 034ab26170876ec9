#include "app/viewer/viewer.h"

#include <algorithm>
#include <cmath>

#include <kouten/models/obj.h>

#include "tests/support/expectations.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

/// How far out the cube and the axes reach: 0 in the middle of the free area, and 1 at its edge.
double reachOf(const DrivenViewer& driven, const app::Pose& pose) {
    std::vector<Vec3> points = app::cornersOf({Vec3(-0.5), Vec3(0.5)});
    for (Vec3& point : points) {
        point = pose.placement().pointToWorld(point);
    }
    for (const Line& axis : driven.viewer.frame().lines) {
        points.insert(points.end(), {axis.from, axis.to});
    }

    const app::Area& area = driven.viewer.camera().area();
    double reach = 0;
    for (const Vec3& point : points) {
        const Vec3 share = (driven.pixelOf(point) - Vec3(area.left, area.top, 0)) /
                           Vec3(area.size.width, area.size.height, 1);
        reach = std::max({reach, std::abs(2 * share.x - 1), std::abs(2 * share.y - 1)});
    }
    return reach;
}

class CubeViewer : public ::testing::Test, public DrivenViewer {
public:
    CubeViewer() : DrivenViewer({makeRedCube()}) {}
};

TEST(Framing, FillsTheFreeAreaAtAnySizePlaceAndShape) {
    std::vector<app::Pose> poses = extremePoses();
    poses.push_back({.scale = {100, 1, 0.01}, .axis = {1, 2, 3}, .degrees = 57});
    for (const app::Pose& pose : poses) {
        for (const app::UpAxis up : {app::UpAxis::Y, app::UpAxis::Z}) {
            DrivenViewer driven({makeRedCube(pose)}, {.look = {.up = up}});
            EXPECT_NEAR(reachOf(driven, pose), 0.88, 1e-6);
            driven.viewer.resize({500, 900}, {300, 24, {200, 876}});
            EXPECT_NEAR(reachOf(driven, pose), 0.88, 1e-6);
        }
    }
}

TEST(Framing, IgnoresPositionsThatNoFaceUsesAndHiddenItems) {
    Mesh mesh = makeBox();
    mesh.positions.emplace_back(1e6, 0, 0);
    app::Item hidden = makeRedCube({.offset = Vec3(9)});
    hidden.is_visible = false;
    EXPECT_EQ(DrivenViewer({makeItem("box.obj", mesh), hidden}).viewer.layout().size, 1);
}

TEST(Framing, PutsTheAxesAtTheOriginOnlyIfItIsAtHand) {
    const auto origin_for = [](const Vec3& place) {
        return DrivenViewer({makeRedCube({.offset = place})}).viewer.layout().axes_origin;
    };
    EXPECT_EQ(origin_for({0.7, 0.5, 0}), Vec3(0));
    EXPECT_TRUE(isNear(origin_for({100, 0, 0}), {99.5, -0.5, -0.5}, 0.2));
}

TEST(Framing, ShowsTheAxesOfAnEmptyScene) {
    DrivenViewer driven({});
    EXPECT_EQ(driven.viewer.frame().lines.size(), 3);
    driven.click(kMiddle);
    EXPECT_EQ(driven.viewer.title(), "no model: miss - Kouten");
}

TEST_F(CubeViewer, FramesAgainOnResizeUntilTheCameraIsMoved) {
    controls.handle(ScrollEvent{3, {150, 400}});
    const Vec3 eye = viewer.frame().camera.position;
    viewer.resize({300, 900}, {.size = {300, 900}});
    EXPECT_EQ(viewer.frame().camera.position, eye);

    press(Key::Enter);
    EXPECT_NEAR(reachOf(*this, {}), 0.88, 1e-9);
}

TEST_F(CubeViewer, TurnsZUpWithItsGround) {
    press(Key::Z);
    EXPECT_NEAR(pixelOf({0, 0, 0.5}).x, pixelOf({0, 0, -0.5}).x, 1e-9);
    EXPECT_LT(pixelOf({0, 0, 0.5}).y, pixelOf({0, 0, -0.5}).y);
    const Ground ground = viewer.frame().ground.value_or(Ground());
    EXPECT_EQ(ground.up, Vec3(0, 0, 1));
    EXPECT_EQ(ground.center, Vec3(0, 0, -0.5));
}

TEST_F(CubeViewer, HasAKeyForEachSwitchOfTheLook) {
    for (const Key key : {Key::W, Key::F, Key::T, Key::G, Key::X}) {
        press(key);
    }
    const Frame frame = viewer.frame();
    EXPECT_TRUE(frame.surfaces[0].wireframe && frame.surfaces[0].flat);
    EXPECT_LT(frame.surfaces[0].instances[0].tint.a, 1);
    EXPECT_FALSE(frame.ground);
    EXPECT_TRUE(frame.lines.empty());
}

TEST_F(CubeViewer, ClickHitsWhatIsUnderThePointer) {
    const Vec3 spot(0.1, -0.2, 0.5);
    const Hit hit = click(pixelOf(spot));
    EXPECT_TRUE(isNear(hit.point, spot, 1e-12));
    EXPECT_EQ(viewer.title(),
              fmt::format("cube.obj: distance {:.6g}, normal (0 0 1), face 0, part door, "
                          "material brick - Kouten",
                          glm::distance(viewer.frame().camera.position, spot)));
}

TEST_F(CubeViewer, DrawsTheRayTheHitAndTheNormalAndKeepsThem) {
    const Vec3 eye = viewer.frame().camera.position;
    const Hit hit = click(pixelOf({0.2, 0.5, 0}));
    drag(Button::Left, kMiddle, kMiddle + 100.0);

    const Frame frame = viewer.frame();
    EXPECT_TRUE(std::ranges::any_of(
        frame.lines, [&](const Line& line) { return line.from == eye && line.to == hit.point; }));
    EXPECT_TRUE(std::ranges::any_of(frame.lines, [&](const Line& line) {
        return line.from == hit.point &&
               isNear(glm::normalize(line.to - line.from), {0, 1, 0}, 1e-9);
    }));
    EXPECT_EQ(frame.dots.back().center, hit.point);
}

TEST_F(CubeViewer, TellsAClickFromADrag) {
    drag(Button::Left, kMiddle, kMiddle + 30.0);
    drag(Button::Right, kMiddle, kMiddle);
    controls.handle(ButtonEvent{Button::Left, false, kMiddle});
    controls.handle(ButtonEvent{Button::Left, true, kMiddle});
    controls.handle(PointerMoveEvent{kMiddle + 30.0});
    controls.handle(PointerMoveEvent{kMiddle});
    controls.handle(ButtonEvent{Button::Left, false, kMiddle});
    EXPECT_FALSE(viewer.inspector().ray());

    const Vec3 eye = viewer.frame().camera.position;
    drag(Button::Left, kMiddle, kMiddle + 2.0);
    EXPECT_TRUE(viewer.inspector().ray());
    EXPECT_EQ(viewer.frame().camera.position, eye);
}

TEST_F(CubeViewer, OrbitsRoundTheModelAndStopsAtThePole) {
    const Vec3 near_corner(0.5);
    const Vec3 before = pixelOf(near_corner);
    const Vec3 pivot = viewer.camera().pointUnder(kMiddle);
    const double distance = glm::distance(viewer.frame().camera.position, pivot);
    EXPECT_TRUE(isNear(pivot, Vec3(0), 0.1));
    drag(Button::Left, kMiddle, kMiddle + 20.0);
    EXPECT_GT(pixelOf(near_corner).x, before.x);
    EXPECT_GT(pixelOf(near_corner).y, before.y);

    drag(Button::Left, kMiddle, {400, 5000});
    EXPECT_TRUE(isNear(viewer.frame().camera.position, pivot + Vec3(0, distance, 0), 1e-12));
}

TEST_F(CubeViewer, PansWithThePointerInThreeWays) {
    const Vec3 pivot = viewer.camera().pointUnder(kMiddle);
    drag(Button::Right, kMiddle, kMiddle + Vec2(50, 0));
    drag(Button::Middle, kMiddle, kMiddle + Vec2(0, -30));
    drag(Button::Left, kMiddle, kMiddle + Vec2(7, 7), true);
    EXPECT_TRUE(isNear(pixelOf(pivot), {457, 277, 0}, 1e-9));
}

TEST_F(CubeViewer, ZoomsTowardThePointerWithoutPassingTheSurface) {
    const Vec3 spot(0.3, 0.1, 0.5);
    const Vec3 pixel = pixelOf(spot);
    const double distance = click(pixel).distance;
    controls.handle(ScrollEvent{2, pixel});
    EXPECT_NEAR(click(pixel).distance, distance * 0.85 * 0.85, 1e-12);

    for (int notch = 0; notch < 1000; ++notch) {
        controls.handle(ScrollEvent{1, pixel});
    }
    const Hit close_up = click(pixel);
    EXPECT_TRUE(isNear(close_up.point, spot, 1e-9));
    EXPECT_LT(close_up.distance, 1e-9);

    controls.handle(ScrollEvent{-1e6, pixel});
    EXPECT_NEAR(glm::length(viewer.frame().camera.position), 300, 100);
}

TEST(Zoom, GoesOnThroughAnOpening) {
    DrivenViewer driven({makeItem("hut.obj", parseObj(hutObj(), "hut"))}, {.view_angles = Vec2(0)});
    for (int notch = 0; notch < 40; ++notch) {
        driven.controls.handle(ScrollEvent{1, kMiddle});
    }
    EXPECT_LT(driven.viewer.frame().camera.position.z, -2);
}

TEST_F(CubeViewer, DoubleClickSetsThePivotAndKeepsTheRay) {
    const Hit hit = click(pixelOf({0, 0.5, 0}));
    const Vec3 eye = viewer.frame().camera.position;
    const Vec3 spot(0.3, -0.2, 0.5);
    click(pixelOf(spot));
    drag(Button::Left, pixelOf(spot), pixelOf(spot));
    EXPECT_TRUE(isNear(viewer.camera().pivot(), spot, 1e-12));
    EXPECT_TRUE(isNear(viewer.frame().camera.position, eye, 1e-12));
    EXPECT_EQ(viewer.inspector().ray().value_or(app::RayReport()).hits.at(0), hit);
    EXPECT_FALSE(viewer.inspector().measurement());
}

TEST_F(CubeViewer, HasNamedViewsAndAnOrthographicCamera) {
    press(Key::O);
    for (const auto& [key, toward] : {std::pair(Key::Digit1, Vec3(0, 0, 1)),
                                      {Key::Digit3, Vec3(1, 0, 0)},
                                      {Key::Digit7, Vec3(0, 1, 0)}}) {
        for (const double side : {1.0, -1.0}) {
            press(key, side < 0);
            const Vec3 spot = toward * (0.5 * side) + (1.0 - toward) * 0.4;
            EXPECT_TRUE(isNear(pixelOf(spot), pixelOf(spot - toward * side), 1e-9));
            EXPECT_TRUE(isNear(click(pixelOf(spot)).point, spot, 1e-12));
        }
    }
}

TEST_F(CubeViewer, WalksThroughWhatIsInTheWay) {
    press(Key::Digit1);
    for (int step = 0; step < 600; ++step) {
        press(Key::Up);
    }
    const Vec3 eye = viewer.frame().camera.position;
    EXPECT_LT(eye.z, -0.5);
    press(Key::Left);
    EXPECT_TRUE(isNear(viewer.frame().camera.position, eye, 1e-12));
    EXPECT_LT(viewer.frame().camera.forward.x, 0);
}

TEST_F(CubeViewer, LettersItsAxesAndKeepsItsCameraThroughASample) {
    ASSERT_EQ(viewer.frame().labels.size(), 3);
    EXPECT_EQ(viewer.frame().labels[2].text, "Z");

    drag(Button::Left, kMiddle, kMiddle + 50.0);
    controls.handle(ScrollEvent{3, kMiddle});
    const Vec3 eye = viewer.frame().camera.position;
    viewer.playSample(&app::findSample("disks"));
    viewer.playSample(&app::findSample("bounce"));
    viewer.playSample(nullptr);
    EXPECT_EQ(viewer.frame().camera.position, eye);
}

TEST(Framing, TakesTheSelectionAlone) {
    const app::Pose small{.scale = Vec3(0.01), .offset = {40, 3, 0}};
    DrivenViewer driven({makeRedCube(), makeRedCube(small)}, {.selection = 1});
    driven.press(Key::V);
    EXPECT_TRUE(isNear(driven.viewer.camera().pivot(), small.offset, 0.005));
    EXPECT_LT(driven.viewer.camera().distance(), 0.05);
}

TEST_F(CubeViewer, AsksForNoFrameWhileNothingChanges) {
    EXPECT_FALSE(viewer.isMoving());
    EXPECT_FALSE(controls.handle(PointerMoveEvent{kMiddle}));
    EXPECT_FALSE(controls.handle(KeyEvent{Key::Other, true}));
    EXPECT_FALSE(viewer.isBusy());
}

TEST(SeveralModels, ShareASurfaceAndAreToldApart) {
    std::vector<app::Item> cubes(2, makeRedCube());
    cubes[1].pose.offset = {3, 0, 0};
    DrivenViewer driven(cubes);
    const app::Viewer& viewer = driven.viewer;
    ASSERT_EQ(viewer.frame().surfaces.size(), 1);
    EXPECT_EQ(viewer.frame().surfaces[0].instances.size(), 2);

    driven.click(driven.pixelOf({3, 0.5, 0}));
    EXPECT_TRUE(viewer.title().starts_with("cube.obj and 1 more: ")) << viewer.title();
    EXPECT_TRUE(viewer.title().ends_with("object 1, face 5, material brick - Kouten"));
}

TEST_F(CubeViewer, PausesStepsAndResetsTheBounce) {
    viewer.playBounce({});
    const auto height_after = [&](double seconds) {
        viewer.advance(seconds);
        return viewer.frame().dots.back().center.y;
    };
    EXPECT_NEAR(height_after(1), 2.5, 1e-9);

    press(Key::Space);
    EXPECT_FALSE(viewer.isMoving());
    EXPECT_TRUE(viewer.title().starts_with("cube.obj (paused)"));
    EXPECT_NEAR(height_after(5), 2.5, 1e-9);
    press(Key::Period);
    EXPECT_NEAR(height_after(5), 3 - 1.05 * 1.05 / 2, 1e-9);

    press(Key::R);
    press(Key::Space);
    EXPECT_NEAR(height_after(2), 1, 1e-9);
}

TEST(SampleKeys, AreLettersAndDigitsWhichTheViewerLeavesToThem) {
    DrivenViewer driven({makeRedCube()});
    for (const app::SampleEntry& entry : app::allSamples()) {
        driven.viewer.playSample(&entry);
        for (const app::ControlRow& row : driven.viewer.sample()->sample().panel().rows) {
            for (const app::Control& control : row.controls) {
                EXPECT_LE(control.key, Key::Digit9) << entry.name << ": " << control.label;
                EXPECT_NE(control.key, Key::R) << entry.name << ": " << control.label;
            }
        }
    }
    for (const Key key : {Key::W, Key::Z, Key::B}) {
        driven.press(key);
    }
    EXPECT_EQ(driven.viewer.look(), app::Look());
    EXPECT_FALSE(driven.viewer.ball());
}

}  // namespace
}  // namespace kouten::test
