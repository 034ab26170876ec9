// Lights and materials, on pixels.

#include <cmath>
#include <numbers>
#include <utility>

#include "tests/graphics3d/studio.h"

namespace kouten::graphics3d {
namespace {

using Shading = Studio;

TEST_F(Shading, GivesTheOriginalsGreyLevels) {
    mountPolygon(newSquare(), renderer);
    EXPECT_TRUE(shows(0, 0, grey(0)));
    EXPECT_TRUE(shows(3, 3, kClear));

    const int light = newDirectionalLight(0, 0, 1, 0.5);
    mountLight(light, renderer);
    for (const auto& [degrees, level] :
         {std::pair{0, 219}, {30, 187}, {60, 113}, {90, 44}, {120, 39}, {180, 29}}) {
        const double angle = degrees * std::numbers::pi / 180;
        setLightLocation(light, 7 * std::sin(angle), 0, 7 * std::cos(angle));
        EXPECT_TRUE(shows(0, 0, grey(level), degrees < 45 ? 1 : 0)) << degrees << " degrees";
    }

    demountLight(light, renderer);
    mountLight(newAmbientLight(0, 0, 0, 0.5), renderer);
    EXPECT_TRUE(shows(0, 0, grey(50), 0));
}

TEST_F(Shading, AddsEachTermOfAMaterial) {
    struct Setters {
        void (*ambient)(int, double);
        void (*diffuse)(int, double);
        void (*diffractive)(int, double);
        void (*specular)(int, double, double);
        void (*emissive)(int, double);
    };

    const int light = newDirectionalLight(0, 0, 1, 1);
    mountLight(light, renderer);
    mountLight(newAmbientLight(0, 0, 0, 1), renderer);

    const auto check = [&](int id, double x, const Setters& set) {
        setLightLocation(light, std::sqrt(3), 0, 1);  // 60 degrees off the normal.
        set.diffuse(id, 0);
        set.diffractive(id, 0);
        set.specular(id, 0, 1);
        set.ambient(id, 0.2);
        EXPECT_TRUE(shows(x, 0, grey(51)));
        set.ambient(id, 0);
        set.diffuse(id, 0.8);
        EXPECT_TRUE(shows(x, 0, grey(102)));
        set.emissive(id, 0.2);
        EXPECT_TRUE(shows(x, 0, grey(153), 2));
        set.emissive(id, 0);
        set.diffuse(id, 0);

        set.specular(id, 0.4, 0.5);
        EXPECT_TRUE(shows(x, 0, grey(0)));
        set.specular(id, 0.4, std::numbers::pi / 2);
        EXPECT_TRUE(shows(x, 0, grey(51)));
        setLightLocation(light, 0, 0, 1);
        EXPECT_TRUE(shows(x, 0, grey(98)));

        setLightLocation(light, 0, 0, -1);
        set.diffractive(id, 0.8);
        EXPECT_TRUE(shows(x, 0, grey(102)));
    };

    const int polygon = newSquare(-2);
    const int model = newModel({newSquare(2)});
    mountPolygon(polygon, renderer);
    mountModel(model, renderer);
    check(polygon, -2,
          {setPolygonAmbient, setPolygonDiffuse, setPolygonDiffractive, setPolygonSpecular,
           setPolygonEmissive});
    check(model, 2,
          {setModelAmbient, setModelDiffuse, setModelDiffractive, setModelSpecular,
           setModelEmissive});
}

TEST_F(Shading, FollowsLightsOfEveryKindAndNumber) {
    const int floor = newBoxModel(9, 9, 0);
    setModelDiffractive(floor, 0);
    setModelSpecular(floor, 0, 1);
    mountModel(floor, renderer);

    const int arm = newCoordinate();
    const int sun = newDirectionalLight(0, 0, 1, 1);
    mountCoordinate(arm, renderer);
    mountLight(sun, renderer, arm);
    setLightColor(sun, 255, 102, 0, 255);
    moveCoordinate(arm, 50, 0, 0);
    EXPECT_TRUE(shows(0, 0, {255, 102, 0, 255}));
    spinCoordinateY(arm, std::numbers::pi / 3);
    EXPECT_TRUE(shows(0, 0, {127, 51, 0, 255}));
    setLightBrightness(sun, 0.4);
    EXPECT_TRUE(shows(0, 0, {51, 20, 0, 255}));
    setLightLocation(sun, 0, 0, 0);
    EXPECT_TRUE(shows(0, 0, grey(0)));

    const int lamp = newPointLight(0, 0, 0, 1);
    mountLight(lamp, renderer, arm);
    setCoordinateLocation(arm, -2, 0, 3);
    EXPECT_TRUE(shows(-2, 0, grey(255)));
    EXPECT_TRUE(shows(2, 0, grey(153), 2));

    // A ring of lights 60 degrees off the normal, which together are as strong as one.
    int warnings = 0;
    setRunOptions({.warn = [&](const std::string&) { ++warnings; }});
    clearGraphics3D(renderer, false, true, false);
    for (int i = 0; i < 100; ++i) {
        mountLight(newLight(std::cos(i), std::sin(i), 1 / std::sqrt(3), 0.01), renderer);
    }
    EXPECT_TRUE(shows(0, 0, grey(127)));
    paint();
    EXPECT_EQ(warnings, 1);
}

TEST_F(Shading, ColoursAndBlendsFaces) {
    const int model = newModel({newSquare(-2), newSquare(2)});
    setModelEmissive(model, 1);
    mountModel(model, renderer);
    setModelColor(model, 255, 0, 0, 255);
    EXPECT_TRUE(shows(2, 0, kOpaqueRed));
    setModelPolygonColor(model, 1, 0, 255, 0, 255);
    EXPECT_TRUE(shows(-2, 0, kOpaqueRed));
    EXPECT_TRUE(shows(2, 0, kOpaqueGreen));
    setModelColor(model, Array2<int>{{0, 0, 255, 255}, {0, 0, 0, 0}});
    EXPECT_TRUE(shows(-2, 0, kOpaqueBlue));
    EXPECT_TRUE(shows(2, 0, kClear));

    // The nearer pane is made first, so that only sorting gets this right.
    const int pane = addGlowingSquare({255, 0, 0, 128}, -2, 0, 0.2);
    addGlowingSquare({0, 255, 0, 128}, -2, 0, 0.1);
    EXPECT_TRUE(shows(-2, 0, {128, 64, 63, 255}, 2));
    setPolygonColor(pane, 255, 0, 0, 0);
    EXPECT_TRUE(shows(-2, 0, {0, 128, 127, 255}, 2));

    setGraphics3DColor(renderer, 10, 20, 30, 255);
    EXPECT_TRUE(shows(4, 4, {10, 20, 30, 255}));
}

}  // namespace
}  // namespace kouten::graphics3d
