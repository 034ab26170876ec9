#include <numbers>

#include <kouten/models/shapes.h>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

/// Levels are proportional to light here, unless a test says otherwise.
class Lighting : public Canvas {
public:
    Lighting() { frame.gamma = 1; }
};

/// Two faces that meet in a ridge along y, each sloping back at 45 degrees.
Mesh makeRoof(std::uint32_t left_group, std::uint32_t right_group) {
    return {.positions = {{0, -2, 0}, {0, 2, 0}, {-2, 0, -2}, {2, 0, -2}},
            .triangles = {{0, 1, 2}, {1, 0, 3}},
            .triangle_faces = {0, 1},
            .faces = {{.smoothing_group = left_group}, {.smoothing_group = right_group}}};
}

TEST_F(Lighting, FollowsLambertsLaw) {
    add(makeSquare(1), Color(0.8F));
    for (const double angle : {0.0, 0.5, 1.2, 2.0}) {
        frame.lights = {{.vector = Vec3(std::sin(angle), 0, std::cos(angle)) * 7.0, .power = 0.5F}};
        draw();
        EXPECT_TRUE(shows({0, 0}, Vec3(0.4 * std::max(std::cos(angle), 0.0)))) << angle;
    }
}

TEST_F(Lighting, AddsLightsAndEmission) {
    add(makeSquare(1)).material->emission = {0, 0, 0.5};
    frame.lights = {{.color = kRed, .power = 0.5F},
                    {.kind = LightKind::Ambient, .power = 0.125F},
                    {.vector = {0, 4, 3}, .color = kGreen}};
    draw();
    EXPECT_TRUE(shows({0, 0}, {0.625, 0.725, 0.625}));
}

TEST_F(Lighting, IsLinearUnderGamma) {
    frame.gamma = 2.2F;
    add(makeSquare(1), Color(0.8F));
    frame.lights = {{.power = 0.25F}, {.power = 0.25F}};
    draw();
    EXPECT_TRUE(shows({0, 0}, Vec3(0.8 * std::pow(0.5, 1 / 2.2))));
}

TEST_F(Lighting, ComesFromAPointLightsPlace) {
    add(makeSquare(3));
    frame.lights = {{.kind = LightKind::Point, .vector = {1.025, 0, 1}}};
    draw();
    EXPECT_TRUE(shows({1.025, 0}, kWhite));
    EXPECT_TRUE(shows({-0.975, 0}, Vec3(1 / std::sqrt(5.0))));
}

TEST_F(Lighting, HasAHighlightWhereTheLightIsMirrored) {
    add(makeSquare(3)).material = Material{.diffuse = kBlack, .specular = kWhite, .shininess = 400};
    frame.lights = {{}};
    draw();
    for (const double x : {0.025, 1.025, 2.025}) {
        const double highlight = std::pow(std::cos(std::atan(x / 10) / 2), 400) * 400 / 416;
        EXPECT_TRUE(shows({x, 0}, Vec3(highlight))) << x;
    }
}

TEST_F(Lighting, GivesTheGreyLevelsOfGraphics3D) {
    // Its default material. Its share of ambient light is 0.4, but falls a hair short of 51 levels.
    add(makeBox()).reflectance = Reflectance{.ambient = 0.399F,
                                             .diffuse = 1,
                                             .wrap = 0.47F,
                                             .specular = 1,
                                             .specular_spread = std::numbers::pi_v<float> / 4};
    const auto is_grey = [&](const std::vector<Light>& lights, double level) {
        frame.lights = lights;
        draw();
        return shows({0.4, 0.4}, Vec3(level / 255), level > 180 ? 2 : 0.01);
    };
    for (const auto& [degrees, level] :
         {std::pair{0, 219}, {30, 187}, {60, 113}, {90, 44}, {120, 39}, {180, 29}}) {
        const double angle = degrees * std::numbers::pi / 180;
        EXPECT_TRUE(
            is_grey({{.vector = {std::sin(angle), 0, std::cos(angle)}, .power = 0.5F}}, level));
    }
    const Light ambient{.kind = LightKind::Ambient, .power = 0.5F};
    EXPECT_TRUE(is_grey({ambient}, 50));
    EXPECT_TRUE(is_grey({ambient, {.vector = {1.2, 1.5, 1.0}, .power = 0.5F}}, 159));
    EXPECT_TRUE(is_grey({}, 0));
}

TEST_F(Lighting, FullEmissionShowsEachLevelAsItIs) {
    frame.lights = {};
    add(makeSquare(1)).reflectance = Reflectance{.emission = 1};
    for (int level = 0; level < 86; ++level) {
        const Vec3 color = Vec3(level, level + 85, level + 170) / 255.0;
        frame.surfaces[0].material->diffuse = color;
        draw();
        EXPECT_TRUE(shows({0, 0}, color, 0.01));
    }
}

TEST_F(Lighting, ReachesTheBackOfAFace) {
    add(makeSquare(1), kWhite, Placement().rotated({0, 1, 0}, std::numbers::pi - 0.5));
    frame.lights = {{}};
    draw();
    EXPECT_TRUE(shows({0, 0}, Vec3(std::cos(0.5))));
}

TEST_F(Lighting, IsSmoothOnlyWithinASmoothingGroup) {
    const double sloping = std::sqrt(0.5);
    frame.lights = {{}};
    const auto ridge_is = [&](const Mesh& roof, bool flat, double level) {
        frame.surfaces.clear();
        add(roof).flat = flat;
        draw();
        return shows({0.025, 0}, Vec3(level));
    };
    EXPECT_TRUE(ridge_is(makeRoof(1, 1), false, 1));
    EXPECT_TRUE(ridge_is(makeRoof(1, 1), true, sloping));
    EXPECT_TRUE(ridge_is(makeRoof(1, 2), false, sloping));
    EXPECT_TRUE(ridge_is(makeRoof(0, 0), false, sloping));
}

TEST_F(Lighting, UsesTheMeshsNormalsWhereItHasThem) {
    Mesh square = makeSquare(2);
    square.normals = {{3, 0, 4}};
    square.triangle_normals = {{0, 0, 0}, {kNoIndex, kNoIndex, kNoIndex}};
    add(square);
    frame.lights = {{}};
    draw();
    EXPECT_TRUE(shows({1, -1}, Vec3(0.8)));
    EXPECT_TRUE(shows({-1, 1}, kWhite));
}

TEST_F(Lighting, IsRightForAStretchedMirrorImage) {
    const Vec3 radii(2.5, 1, 0.5);
    const Vec3 light = glm::normalize(Vec3(1, 2, 2));
    add(makeSphere(Vec3(1), 128, 64), kWhite, Placement().scaled(radii * Vec3(-1, 1, 1)))
        .cull_back = true;
    frame.lights = {{.vector = light}};
    frame.camera.position.z = 1e4;  // Nearly a parallel projection.
    frame.camera.near_depth = 1e3;
    frame.camera.fov_y = kSide / kPixelsPerUnit / 1e4;
    draw();

    for (const Vec2& point : {Vec2(1.525, 0.325), Vec2(-1.775, 0.125), Vec2(0.275, -0.625)}) {
        const Vec2 on_sphere = point / Vec2(radii.x, radii.y);
        const Vec3 gradient =
            Vec3(on_sphere, std::sqrt(1 - glm::dot(on_sphere, on_sphere))) / radii;
        EXPECT_TRUE(shows(point, Vec3(glm::dot(glm::normalize(gradient), light))));
    }
}

TEST_F(Lighting, CastsAShadowAlongOneLightOnly) {
    add(makeSquare(3));
    add(makeSquare(0.5), kWhite, Placement().moved({1, 0, 2}));
    frame.lights = {{.color = kBlue}, {.vector = {1, 0, 1}, .color = kRed}};
    frame.shadows = Shadows{.light = 1, .radius = 5};
    draw();
    const Vec3 fully_lit(std::sqrt(0.5), 0, 1);
    EXPECT_TRUE(shows({-1, 0}, kBlue));
    EXPECT_TRUE(shows({-1, 0.7}, fully_lit));
    EXPECT_TRUE(shows({-1.7, 0}, fully_lit));
    EXPECT_TRUE(shows({1.25, 0}, fully_lit));
}

TEST_F(Lighting, ShadowFollowsEachChange) {
    add(makeSquare(3));
    add(makeSquare(0.3), kWhite, Placement().moved({1, 0, 2}));
    frame.lights = {{.vector = {1, 0, 1}}};
    frame.shadows = Shadows{.radius = 5};
    const auto is_dark = [&](const Vec2& point) {
        draw();
        return shows(point, kBlack);
    };
    EXPECT_TRUE(is_dark({-1, 0}));
    frame.camera.position.y = 1;
    EXPECT_TRUE(is_dark({-1, -1}));
    frame.surfaces[1].instances[0].placement = Placement().moved({1, 2, 2});
    EXPECT_TRUE(is_dark({-1, 1}));
    frame.lights[0].vector = {1, 1, 1};
    EXPECT_TRUE(is_dark({-1, -1}));
    frame.shadows->center.x = 1;
    EXPECT_TRUE(is_dark({-1, -1}));
    frame.surfaces[1].mesh = std::make_shared<const Mesh>(makeSquare(0.8));
    EXPECT_TRUE(is_dark({-1.6, -1}));
    frame.surfaces[1].wireframe = true;
    EXPECT_FALSE(is_dark({-1, -1}));
}

TEST_F(Lighting, CastsAShadowOnTheGround) {
    add(makeBox(), kWhite, Placement().moved({0, 2, 0}));
    frame.camera.position = {0, 10, 0};
    frame.camera.forward = {0, -1, 0};
    frame.camera.up = {0, 0, -1};
    frame.lights = {{.vector = {1, 1, 0}}};
    frame.shadows = Shadows{.center = {0, 2, 0}, .radius = 1};
    frame.ground = Ground{
        .radius = 100, .color = Rgba(1), .line_color = Rgba(0), .shadow_color = {0, 0, 1, 1}};
    draw();
    EXPECT_TRUE(shows({-2, 0}, kBlue));
    EXPECT_TRUE(shows({2, 0}, kWhite));
}

}  // namespace
}  // namespace kouten::test
