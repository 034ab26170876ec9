#include "app/viewer/viewer.h"

#include <algorithm>
#include <cmath>

#include "tests/support/expectations.h"
#include "tests/viewer/stages.h"

namespace kouten::test {
namespace {

using app::Stage;
using app::Viewer;

constexpr PixelSize kPicture{800, 600};
constexpr Vec2 kMiddle(400, 300);

/// Where a point lands in the picture, as a vector whose z is 0.
Vec3 pixelOf(const Viewer& viewer, const Vec3& point) {
    const Camera camera = viewer.frame().camera;
    const PixelSize size = viewer.camera().size();
    const Vec3 offset = point - camera.position;
    const double scale =
        size.height / 2.0 / std::tan(camera.fov_y / 2) / glm::dot(offset, camera.forward);
    return {size.width / 2.0 + scale * glm::dot(offset, glm::cross(camera.forward, camera.up)),
            size.height / 2.0 - scale * glm::dot(offset, camera.up), 0};
}

void drag(Viewer& viewer, Button button, const Vec2& from, const Vec2& to, bool shift = false) {
    viewer.handle(ButtonEvent{button, true, from, shift});
    viewer.handle(MoveEvent{(from + to) / 2.0});
    viewer.handle(MoveEvent{to});
    viewer.handle(ButtonEvent{button, false, to, shift});
}

/// Returns the hit, or one at an infinite distance.
Hit click(Viewer& viewer, const Vec2& pixel) {
    drag(viewer, Button::Left, pixel, pixel);
    return viewer.pick().value_or(app::Pick{}).hit.value_or(Hit{.distance = INFINITY});
}

void press(Viewer& viewer, Key key) {
    viewer.handle(KeyEvent{key, true});
    viewer.handle(KeyEvent{key, false});
}

/// How far out the cube and the axes reach: 0 in the middle of the picture, and 1 at its edge.
double reachOf(const Viewer& viewer, const Placement& placement) {
    std::vector<Vec3> points = app::cornersOf({Vec3(-0.5), Vec3(0.5)});
    for (Vec3& point : points) {
        point = placement.pointToWorld(point);
    }
    for (const Line& axis : viewer.frame().lines) {
        points.insert(points.end(), {axis.from, axis.to});
    }

    const PixelSize size = viewer.camera().size();
    double reach = 0;
    for (const Vec3& point : points) {
        const Vec3 share = pixelOf(viewer, point) / Vec3(size.width, size.height, 1);
        reach = std::max({reach, std::abs(2 * share.x - 1), std::abs(2 * share.y - 1)});
    }
    return reach;
}

class CubeViewer : public ::testing::Test {
public:
    Stage stage{{makeRedCube()}};
    Viewer viewer{stage, kPicture};
};

TEST(Framing, FillsThePictureAtAnySizePlaceAndShape) {
    std::vector<Placement> placements = extremePlacements();
    placements.push_back(Placement().scaled({100, 1, 0.01}).rotated({1, 2, 3}, 1));
    for (const Placement& placement : placements) {
        const Stage stage({makeRedCube(placement)});
        for (const PixelSize size : {kPicture, PixelSize{200, 900}}) {
            EXPECT_NEAR(reachOf(Viewer(stage, size), placement), 0.88, 1e-6);
        }
    }
}

TEST(Framing, IgnoresPositionsThatNoFaceUses) {
    Mesh mesh = makeBox();
    mesh.positions.emplace_back(1e6, 0, 0);
    EXPECT_EQ(app::layOut(Stage({app::makeModel("box", mesh)})).size, 1);
}

TEST(Framing, PutsTheAxesAtTheOriginOnlyIfItIsAtHand) {
    const auto origin_for = [](const Vec3& place) {
        return app::layOut(Stage({makeRedCube(Placement().moved(place))})).axes_origin;
    };
    EXPECT_EQ(origin_for({0.7, 0.5, 0}), Vec3(0));
    EXPECT_TRUE(isNear(origin_for({100, 0, 0}), {99.5, -0.5, -0.5}, 0.2));
}

TEST(Framing, ShowsTheAxesOfAnEmptyStage) {
    const Stage stage({});
    Viewer viewer(stage, kPicture);
    EXPECT_EQ(viewer.frame().lines.size(), 3);
    click(viewer, kMiddle);
    EXPECT_EQ(viewer.title(), "no model: miss - Kouten");
}

TEST_F(CubeViewer, FramesAgainOnResizeUntilTheCameraIsMoved) {
    EXPECT_TRUE(viewer.handle(RedrawEvent{{300, 900}}));
    EXPECT_NEAR(reachOf(viewer, {}), 0.88, 1e-9);

    viewer.handle(ScrollEvent{3, {150, 400}});
    const Vec3 eye = viewer.frame().camera.position;
    viewer.handle(RedrawEvent{kPicture});
    EXPECT_EQ(viewer.frame().camera.position, eye);

    press(viewer, Key::Enter);
    EXPECT_NEAR(reachOf(viewer, {}), 0.88, 1e-9);
}

TEST_F(CubeViewer, ClickHitsWhatIsUnderThePointer) {
    const Vec3 spot(0.1, -0.2, 0.5);
    const Hit hit = click(viewer, pixelOf(viewer, spot));
    EXPECT_TRUE(isNear(hit.point, spot, 1e-12));
    EXPECT_EQ(viewer.title(),
              fmt::format("cube.obj: distance {:.6g}, normal (0 0 1), face 0, part door, "
                          "material brick - Kouten",
                          glm::distance(viewer.frame().camera.position, spot)));
}

TEST_F(CubeViewer, DrawsTheRayTheHitAndTheNormalAndKeepsThem) {
    const Vec3 eye = viewer.frame().camera.position;
    const Hit hit = click(viewer, pixelOf(viewer, {0.2, 0.5, 0}));
    drag(viewer, Button::Left, kMiddle, kMiddle + 100.0);

    const Frame frame = viewer.frame();
    EXPECT_TRUE(std::ranges::any_of(
        frame.lines, [&](const Line& line) { return line.from == eye && line.to == hit.point; }));
    EXPECT_TRUE(std::ranges::any_of(frame.lines, [&](const Line& line) {
        return line.from == hit.point &&
               isNear(glm::normalize(line.to - line.from), {0, 1, 0}, 1e-9);
    }));
    EXPECT_EQ(frame.discs.back().center, hit.point);
}

TEST_F(CubeViewer, TellsAClickFromADrag) {
    drag(viewer, Button::Left, kMiddle, kMiddle + 30.0);
    drag(viewer, Button::Right, kMiddle, kMiddle);
    viewer.handle(ButtonEvent{Button::Left, false, kMiddle});
    viewer.handle(ButtonEvent{Button::Left, true, kMiddle});
    viewer.handle(MoveEvent{kMiddle + 30.0});
    viewer.handle(MoveEvent{kMiddle});
    viewer.handle(ButtonEvent{Button::Left, false, kMiddle});
    EXPECT_FALSE(viewer.pick());

    const Vec3 eye = viewer.frame().camera.position;
    drag(viewer, Button::Left, kMiddle, kMiddle + 2.0);
    EXPECT_TRUE(viewer.pick());
    EXPECT_EQ(viewer.frame().camera.position, eye);
}

TEST_F(CubeViewer, OrbitsRoundTheModelAndStopsAtThePole) {
    const Vec3 near_corner(0.5);
    const Vec3 before = pixelOf(viewer, near_corner);
    const Vec3 pivot = viewer.camera().pointUnder(kMiddle);
    const double distance = glm::distance(viewer.frame().camera.position, pivot);
    EXPECT_TRUE(isNear(pivot, Vec3(0), 0.1));
    drag(viewer, Button::Left, kMiddle, kMiddle + 20.0);
    EXPECT_GT(pixelOf(viewer, near_corner).x, before.x);
    EXPECT_GT(pixelOf(viewer, near_corner).y, before.y);

    drag(viewer, Button::Left, kMiddle, {400, 5000});
    EXPECT_TRUE(isNear(viewer.frame().camera.position, pivot + Vec3(0, distance, 0), 1e-12));
}

TEST_F(CubeViewer, PansWithThePointerInThreeWays) {
    const Vec3 pivot = viewer.camera().pointUnder(kMiddle);
    drag(viewer, Button::Right, kMiddle, kMiddle + Vec2(50, 0));
    drag(viewer, Button::Middle, kMiddle, kMiddle + Vec2(0, -30));
    drag(viewer, Button::Left, kMiddle, kMiddle + Vec2(7, 7), true);
    EXPECT_TRUE(isNear(pixelOf(viewer, pivot), {457, 277, 0}, 1e-9));
}

TEST_F(CubeViewer, ZoomsTowardThePointerWithoutPassingTheSurface) {
    const Vec3 spot(0.3, 0.1, 0.5);
    const Vec3 pixel = pixelOf(viewer, spot);
    const double distance = click(viewer, pixel).distance;
    viewer.handle(ScrollEvent{2, pixel});
    EXPECT_NEAR(click(viewer, pixel).distance, distance * 0.85 * 0.85, 1e-12);

    for (int notch = 0; notch < 1000; ++notch) {
        viewer.handle(ScrollEvent{1, pixel});
    }
    const Hit close_up = click(viewer, pixel);
    EXPECT_TRUE(isNear(close_up.point, spot, 1e-9));
    EXPECT_LT(close_up.distance, 1e-9);

    viewer.handle(ScrollEvent{-1e6, pixel});
    EXPECT_NEAR(glm::length(viewer.frame().camera.position), 300, 100);
}

TEST_F(CubeViewer, AsksForNoFrameWhileNothingChanges) {
    EXPECT_FALSE(viewer.isMoving());
    EXPECT_FALSE(viewer.handle(MoveEvent{kMiddle}));
    EXPECT_FALSE(viewer.handle(KeyEvent{Key::Other, true}));
    EXPECT_FALSE(viewer.handle(KeyEvent{Key::Space, true}));
}

TEST_F(CubeViewer, FinishesOnEscapeOrClose) {
    Viewer other(stage, kPicture);
    EXPECT_FALSE(viewer.isFinished());
    press(viewer, Key::Escape);
    other.handle(CloseEvent{});
    EXPECT_TRUE(viewer.isFinished());
    EXPECT_TRUE(other.isFinished());
}

TEST(SeveralModels, ShareASurfaceAndAreToldApart) {
    std::vector<app::PlacedModel> cubes(2, makeRedCube());
    cubes[1].placement = Placement().moved({3, 0, 0});
    const Stage stage(cubes);
    Viewer viewer(stage, kPicture);
    ASSERT_EQ(viewer.frame().surfaces.size(), 1);
    EXPECT_EQ(viewer.frame().surfaces[0].instances.size(), 2);

    click(viewer, pixelOf(viewer, {3, 0.5, 0}));
    EXPECT_TRUE(viewer.title().starts_with("cube.obj and 1 more: ")) << viewer.title();
    EXPECT_TRUE(viewer.title().ends_with("object 1, face 5, material brick - Kouten"));
}

TEST(BounceViewer, HoldsStillWhilePausedOrHidden) {
    const Stage stage = app::makeBounceStage();
    Viewer viewer(stage, kPicture, app::BounceSettings{});
    const auto height_after = [&](double seconds) {
        viewer.advance(seconds);
        return viewer.frame().discs.back().center.y;
    };
    EXPECT_NEAR(height_after(1), 2.5, 1e-9);

    press(viewer, Key::Space);
    EXPECT_FALSE(viewer.isMoving());
    EXPECT_TRUE(viewer.title().starts_with("box (paused)"));
    EXPECT_NEAR(height_after(5), 2.5, 1e-9);

    press(viewer, Key::Space);
    EXPECT_FALSE(viewer.handle(RedrawEvent{}));
    EXPECT_NEAR(height_after(5), 2.5, 1e-9);

    viewer.handle(RedrawEvent{kPicture});
    EXPECT_NEAR(height_after(1), 1, 1e-9);
}

}  // namespace
}  // namespace kouten::test
