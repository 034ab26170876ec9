#include "graphics3d/src/call.h"
#include "graphics3d/src/gui/window_events.h"
#include "graphics3d/src/objects.h"
#include "tests/graphics3d/scene_support.h"

namespace kouten::graphics3d {
namespace {

class Viewpoint : public SceneTest {
protected:
    Mat4 camera() const { return glm::inverse(mapOf(world)); }

    Vec2 pixelOf(const Vec3& point) const {
        const int vector = vectorAt(point);
        return {projectVectorX(vector, renderer), projectVectorY(vector, renderer)};
    }
};

TEST_F(Viewpoint, LocationAndAttitudeAreSetApart) {
    EXPECT_EQ(getScreenCoordinate(renderer), view);
    setViewAngle(renderer, 0.3, 0.5, 0.7);
    const Mat4 attitude = zxzTurn(0.3, 0.5, 0.7);
    EXPECT_TRUE(isSameMap(camera(), shiftBy({0, 0, 10}) * attitude));

    // Each call puts the camera one step farther along X.
    double x = 0;
    const auto expect_next = [&] {
        EXPECT_TRUE(isSameMap(camera(), shiftBy({++x, 2, 3}) * attitude)) << x;
    };
    setViewLocation(renderer, 1, 2, 3);
    expect_next();
    setViewLocation(renderer, {2, 2, 3});
    expect_next();
    setViewLocation(renderer, newVector(3, 2, 3));
    expect_next();
    setCameraLocation(renderer, 4, 2, 3);
    expect_next();
    setCameraLocation(renderer, {5, 2, 3});
    expect_next();
    setCameraLocation(renderer, newVector(6, 2, 3));
    expect_next();
    setViewOrigin(renderer, 7, 2, 3);
    expect_next();
    setViewOrigin(renderer, newVector(8, 2, 3));
    expect_next();
    setCameraOrigin(renderer, 9, 2, 3);
    expect_next();
    setCameraOrigin(renderer, newVector(10, 2, 3));
    expect_next();

    setGraphics3DDistance(renderer, 4);
    EXPECT_TRUE(isSameMap(camera(), attitude * shiftBy({0, 0, 4})));
}

TEST_F(Viewpoint, OldNamesSetTheAttitude) {
    setCameraAngle(renderer, 1, 2, 3);
    EXPECT_TRUE(isSameMap(camera(), shiftBy({0, 0, 10}) * zxzTurn(1, 2, 3)));

    const auto xyz = [](double x, double y, double z) {
        return turnBy(x, {1, 0, 0}) * turnBy(y, {0, 1, 0}) * turnBy(z, {0, 0, 1}) *
               shiftBy({0, 0, 10});
    };
    setCameraAngle(renderer, 0, 0, 0);
    setViewEulerAngle(renderer, 0.3, 0.5, 0.7);
    EXPECT_TRUE(isSameMap(camera(), xyz(0.3, 0.5, 0.7)));
    setCameraEulerAngle(renderer, 1, 2, 3);
    EXPECT_TRUE(isSameMap(camera(), xyz(1, 2, 3)));
}

TEST_F(Viewpoint, ProjectsFromTheBottomLeft) {
    EXPECT_EQ(pixelOf({1, 2, 0}), Vec2(500, 500));
    EXPECT_EQ(pixelOf({1, -1, 5}), Vec2(600, 100));
    EXPECT_EQ(pixelOf({1, 1, 11}), Vec2(-1e9));
    EXPECT_EQ(pixelOf({NAN, NAN, 0}), Vec2(-1e9));
    EXPECT_EQ(pixelOf({1e30, 0, 0}), Vec2(1e9, 300));

    setGraphics3DSize(renderer, 200, 100);
    EXPECT_EQ(pixelOf({1, 2, 0}), Vec2(200, 250));
    setGraphics3DMagnification(renderer, 500);
    EXPECT_EQ(pixelOf({1, 2, 0}), Vec2(150, 150));
    setGraphics3DAngle(renderer, kHalfTurn / 2);
    EXPECT_EQ(pixelOf({0, 10, 0}), Vec2(100, 100));
    setGraphics3DCenter(renderer, 30, 40);
    EXPECT_EQ(pixelOf({0, 0, 0}), Vec2(30, 40));

    const int vector = newVector(2, 0, -1);
    mountVector(vector, renderer, view);
    EXPECT_EQ(projectVectorX(vector, renderer), 130);
}

TEST_F(Viewpoint, ClipDepthsIgnoreTheirSigns) {
    const auto& state = Call().get<RendererObject>(renderer);
    const auto depths = [&] { return Vec2(state.near_depth, state.far_depth); };
    setGraphics3DClip(renderer, -1, -20);
    EXPECT_EQ(depths(), Vec2(1, 20));
    setGraphics3DClipFront(renderer, 2);
    setGraphics3DClipBack(renderer, -30);
    EXPECT_EQ(depths(), Vec2(2, 30));
    setGraphics3DFrontClip(renderer, -3);
    setGraphics3DBackClip(renderer, 40);
    EXPECT_EQ(depths(), Vec2(3, 40));
}

TEST_F(Viewpoint, FollowsTheMouseUnderTheOldName) {
    setRunOptions({.headless = true, .frames = 1000});
    const int window = newWindow(0, 0, 800, 600, "");
    setGraphics3DDefaultEventSource(renderer, window);
    receive(window, {ButtonEvent{Button::Right, true, {10, 10}}, PointerMoveEvent{{40, 30}}});
    sleep(0);
    EXPECT_EQ(pixelOf({0, 0, 0}), Vec2(430, 280));
}

TEST_F(Viewpoint, RefusesWhatCannotBeDrawn) {
    EXPECT_TRUE(isRefused("setGraphics3DSize: ", [&] { setGraphics3DSize(renderer, 0, 10); }));
    EXPECT_TRUE(isRefused("newGraphics3DRenderer: ",
                          [] { newGraphics3DRenderer(1 << 30, 1, newGraphics()); }));
    EXPECT_TRUE(isRefused("above 0", [&] { setGraphics3DMagnification(renderer, 0); }));
    EXPECT_TRUE(isRefused("radians", [&] { setGraphics3DAngle(renderer, 45); }));
    EXPECT_TRUE(isRefused("a number", [&] { setGraphics3DClip(renderer, 1, NAN); }));
    EXPECT_EQ(pixelOf({1, 2, 0}), Vec2(500, 500));
}

}  // namespace
}  // namespace kouten::graphics3d
