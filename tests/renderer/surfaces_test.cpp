// Colours, textures, transparency, culling, wireframes and instances.

#include <numbers>
#include <string>

#include "tests/renderer/canvas.h"
#include "tests/support/scratch_folder.h"

namespace kouten::test {
namespace {

using Surfaces = Canvas;

/// A square whose lower right half is face 0, and whose upper left half is face 1.
Mesh makeSplitSquare() {
    Mesh square = makeSquare(2);
    square.triangle_faces = {0, 1};
    square.faces.resize(2);
    return square;
}

Mesh makeTexturedSquare() {
    Mesh square = makeSquare(2);
    square.texture_coordinates = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    square.triangle_texture_coordinates = square.triangles;
    return square;
}

/// Saves a picture whose quarters are given in reading order.
std::filesystem::path saveQuarters(const ScratchFolder& folder,
                                   const std::array<Pixel, 4>& colors) {
    Image picture(8, 8);
    for (int i = 0; i < 64; ++i) {
        picture.at(i % 8, i / 8) = colors[(i % 8 < 4 ? 0 : 1) + (i < 32 ? 0 : 2)];
    }
    const std::vector<std::uint8_t> png = encodePng(picture);
    return folder.write("quarters.png", std::string(png.begin(), png.end()));
}

std::shared_ptr<const std::vector<Rgba>> faceColors(std::vector<Rgba> colors) {
    return std::make_shared<const std::vector<Rgba>>(std::move(colors));
}

TEST_F(Surfaces, TakeEachFacesMaterial) {
    Mesh square = makeSplitSquare();
    square.faces[0].material = 1;
    square.materials = {{.diffuse = kRed}, {.diffuse = {0.2, 0.4, 0.6}}};
    add(square).material.reset();
    draw();
    EXPECT_TRUE(shows({1, -1}, {0.2, 0.4, 0.6}));
    EXPECT_TRUE(shows({-1, 1}, kRed));
}

TEST_F(Surfaces, BlendVertexColorsUnlessFacesHaveTheirOwn) {
    Mesh square = makeSplitSquare();
    square.colors = {kRed, kBlue, kBlue, kRed};
    Surface& surface = add(square, kGreen);
    draw();
    EXPECT_TRUE(shows({1.025, 0}, {0.244, 0, 0.756}));

    surface.face_colors = faceColors({{0, 1, 0, 1}, {1, 1, 1, 0.5}});
    draw();
    EXPECT_TRUE(shows({1, -1}, kGreen));
    EXPECT_TRUE(shows({-1, 1}, Vec3(0.5)));

    surface.face_colors = faceColors({Rgba(1)});
    EXPECT_TRUE(isRefused("face colours", [&] { draw(); }));
}

TEST_F(Surfaces, ShowATextureUprightAndTinted) {
    const ScratchFolder folder;
    add(makeTexturedSquare(), {1, 1, 0.5}).material->texture = saveQuarters(
        folder, {{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}});
    draw();
    EXPECT_TRUE(shows({-1, 1}, kRed));
    EXPECT_TRUE(shows({1, 1}, kGreen));
    EXPECT_TRUE(shows({-1, -1}, {0, 0, 0.5}));
    EXPECT_TRUE(shows({1, -1}, {1, 1, 0.5}));
    EXPECT_TRUE(renderer.takeWarnings().empty());
}

TEST_F(Surfaces, ScaleAndShiftATextureAndTakeOpacityFromAMap) {
    const ScratchFolder folder;
    Material& material =
        add(makeTexturedSquare(), kRed).material.emplace(Material{.diffuse = kRed});
    material.opacity_texture = saveQuarters(
        folder, {{{0, 0, 0, 255}, {51, 51, 51, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}}});
    material.texture_scale = {0.25, 1};
    material.texture_offset = {0.625, 0};
    add(makeSquare(3), kBlue, Placement().moved({0, 0, -1}));
    draw();
    EXPECT_TRUE(shows({-1, 1}, {0.2, 0, 0.8}));
    EXPECT_TRUE(shows({-1, -1}, kRed));
    EXPECT_TRUE(shows({1, -1}, kRed));
}

TEST_F(Surfaces, AreSeenThroughWhereTheirTextureIs) {
    const ScratchFolder folder;
    add(makeTexturedSquare()).material->texture = saveQuarters(
        folder, {{{255, 0, 0, 255}, {255, 0, 0, 0}, {255, 0, 0, 51}, {255, 0, 0, 255}}});
    add(makeSquare(3), kBlue, Placement().moved({0, 0, -1}));
    draw();
    EXPECT_TRUE(shows({-1, 1}, kRed));
    EXPECT_TRUE(shows({1, 1}, kBlue));
    EXPECT_TRUE(shows({-1, -1}, {0.2, 0, 0.8}));
}

TEST_F(Surfaces, AreDrawnPlainWithOneWarningIfTheirTextureIsBad) {
    const ScratchFolder folder;
    for (const auto& path : {folder.path() / "missing.png", folder.write("page.png", "<html>")}) {
        frame.surfaces.clear();
        add(makeTexturedSquare(), kGreen).material->texture = path;
        draw();
        draw();
        EXPECT_TRUE(shows({0, 0}, kGreen));
        const std::vector<std::string> warnings = renderer.takeWarnings();
        ASSERT_EQ(warnings.size(), 1);
        EXPECT_TRUE(warnings[0].starts_with(path.string())) << warnings[0];
    }
}

TEST_F(Surfaces, BlendFromFarToNear) {
    add(makeSquare(1), kRed, Placement().moved({0, 0, 1})).material->opacity = 0.5F;
    add(makeSquare(1), kGreen).instances[0].tint.a = 0.5F;
    add(makeSquare(1), kBlue, Placement().moved({0, 0, -1}));
    draw();
    EXPECT_TRUE(shows({0.2, 0}, {0.5, 0.25, 0.25}));
}

TEST_F(Surfaces, BlendFromFarToNearWithinAMesh) {
    const Mesh panes{
        .positions = {{-2, -2, 1}, {2, -2, 1}, {0, 2, 1}, {-2, -2, 0}, {2, -2, 0}, {0, 2, 0}},
        .triangles = {{0, 1, 2}, {3, 4, 5}}};
    add(panes).face_colors = faceColors({{1, 0, 0, 0.5}, {0, 1, 0, 0.5}});
    draw();
    EXPECT_TRUE(shows({0, 0}, {0.5, 0.25, 0}));
}

TEST_F(Surfaces, AreCulledBySideEvenInAMirror) {
    // The squares face the camera, face away, and face the camera in a mirror.
    Surface& squares = add(makeSquare(0.525));
    squares.instances = {{Placement().moved({-2, 0, 0})},
                         {Placement().rotated({0, 1, 0}, std::numbers::pi)},
                         {Placement().scaled({-1, 1, 1}).moved({2, 0, 0})}};
    for (int choice = 0; choice < 16; ++choice) {
        squares.cull_front = (choice & 1) != 0;
        squares.cull_back = (choice & 2) != 0;
        squares.wireframe = (choice & 4) != 0;
        squares.instances[0].tint.a = (choice & 8) != 0 ? 0.999F : 1;
        draw();

        const double inward = squares.wireframe ? 0 : 0.3;
        const Vec3 front = squares.cull_front ? kBlack : kWhite;
        EXPECT_TRUE(shows({-2, 0.525 - inward}, front)) << choice;
        EXPECT_TRUE(shows({0, 0.525 - inward}, squares.cull_back ? kBlack : kWhite)) << choice;
        EXPECT_TRUE(shows({2, 0.525 - inward}, front)) << choice;
    }
}

TEST_F(Surfaces, ShowOnlyTheEdgesOfFacesInAWireframe) {
    add(makeSquare(2.025)).wireframe = true;
    draw();
    EXPECT_NEAR(area(), 4 * 81, 8);
    EXPECT_TRUE(shows({0.025, 0.025}, kBlack));
}

TEST_F(Surfaces, AreDrawnOnceForEachInstance) {
    Surface& squares = add(makeSquare(0.1));
    squares.instances.clear();
    for (int i = 0; i < 10; ++i) {
        squares.instances.push_back({Placement().moved({i * 0.5 - 2.5, 1, 0}), {1, i * 0.1, 0, 1}});
    }
    draw();
    EXPECT_NEAR(area(), 10 * 4 * 4, 1);
    EXPECT_TRUE(shows({1, 1}, {1, 0.7, 0}));
}

TEST_F(Surfaces, AreNotMistakenForAnEarlierMeshAtTheSameAddress) {
    Mesh storage;
    for (const double half_edge : {1.0, 2.0}) {
        storage = makeSquare(half_edge);
        frame.surfaces = {{.mesh = std::shared_ptr<const Mesh>(&storage, [](const Mesh*) {}),
                           .material = Material{.diffuse = kWhite}}};
        draw();
        EXPECT_NEAR(area(), std::pow(2 * half_edge * kPixelsPerUnit, 2), 1);
    }
}

}  // namespace
}  // namespace kouten::test
