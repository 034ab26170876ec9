// Where things are drawn, and whether.

#include <cmath>
#include <numbers>

#include <kouten/renderer/renderer.h>

#include "graphics3d/src/painting/frame_builder.h"
#include "tests/graphics3d/studio.h"
#include "tests/support/scratch_folder.h"

namespace kouten::graphics3d {
namespace {

using Painted = Studio;

Frame frameSeenBy(int renderer) {
    return buildFrame(currentContext(), currentContext().objects.at<RendererObject>(renderer));
}

TEST_F(Painted, AsTheCameraSeesIt) {
    addGlowingSquare(kOpaqueRed, 2, 1);
    EXPECT_NEAR(area(), 4, 0.05);
    EXPECT_TRUE(shows(2.8, 1.8, kOpaqueRed));

    setGraphics3DMagnification(renderer, 50);
    EXPECT_NEAR(area(), 1, 0.05);
    setGraphics3DAngle(renderer, 2 * std::atan(0.5));
    EXPECT_NEAR(area(), 4, 0.05);
    setGraphics3DDistance(renderer, 20);
    EXPECT_NEAR(area(), 1, 0.05);
    setGraphics3DDistance(renderer, 10);

    setGraphics3DCenter(renderer, 10, 70);
    EXPECT_TRUE(shows(-2, 3, kOpaqueRed));
    EXPECT_TRUE(shows(2, 1, kClear));

    for (const double sign : {-1, 1}) {
        setGraphics3DClip(renderer, sign, sign * 20);
        EXPECT_NEAR(area(), 4, 0.05);
    }
    setGraphics3DClipBack(renderer, -5);
    EXPECT_EQ(area(), 0);
    setGraphics3DClip(renderer, 0, 20);
    EXPECT_NEAR(area(), 4, 0.05);
    setGraphics3DClipFront(renderer, 11);
    EXPECT_EQ(area(), 0);
    setGraphics3DClip(renderer, 10, 10);
    EXPECT_EQ(area(), 0);

    // In large units, faces close together are still told apart.
    setGraphics3DClip(renderer, 0.1, 1e9);
    setGraphics3DDistance(renderer, 1e4);
    setGraphics3DMagnification(renderer, 1e5);
    addGlowingSquare(kOpaqueGreen, 2, 1, 0.1);
    addGlowingSquare(kOpaqueBlue, 2, 1, -0.1);
    EXPECT_TRUE(shows(-2, 3, kOpaqueGreen));
}

TEST_F(Painted, OnTheSidesThatAreNotCulled) {
    const int polygon = newSquare(-2);
    const int model = newModel({newSquare(2)});
    mountPolygon(polygon, renderer);
    mountModel(model, renderer);
    EXPECT_NEAR(area(), 8, 0.1);

    setPolygonCullFront(polygon, true);
    setModelCullFront(model, true);
    EXPECT_EQ(area(), 0);
    reversePolygon(polygon);
    reverseModel(model);
    EXPECT_EQ(area(), 0);
    setPolygonCullBack(polygon, false);
    setModelCullBack(model, false);
    EXPECT_NEAR(area(), 8, 0.1);
    setPolygonCull(polygon, false, true);
    setModelCull(model, false, true);
    EXPECT_EQ(area(), 0);

    // A mirror swaps the sides again, whether it acts on the shape or on its system.
    mirrorPolygon(polygon, true, false, false);
    mirrorModel(model, true, false, false);
    EXPECT_NEAR(area(), 8, 0.1);
    const int world = getWorldCoordinate(renderer);
    setCoordinateBaseX(world, -1, 0, 0);
    EXPECT_EQ(area(), 0);
    setCoordinateBaseX(world, 1, 0, 0);

    // A system without depth still shows what is flat.
    setCoordinateBaseZ(world, 0, 0, 0);
    EXPECT_NEAR(area(), 8, 0.1);

    setPolygonFill(polygon, false);
    setModelFill(model, false);
    EXPECT_TRUE(shows(-2, 0, kClear));
    EXPECT_TRUE(shows(2, 0, kClear));
    EXPECT_NEAR(area(), 1.6, 0.8);
}

TEST_F(Painted, WithItsOffsets) {
    const int polygon = addGlowingSquare(kOpaqueRed);
    const int model = newModel({newPolygon(polygon)});
    const int point = newPointPolygon(0, 0, 0, 0.5);
    setModelColor(model, 0, 255, 0, 255);
    mountModel(model, renderer);
    mountPolygon(point, renderer);

    // The world's X now points up the picture.
    rotCoordinateZ(getWorldCoordinate(renderer), std::numbers::pi / 2);
    setPolygonVertexOffset(polygon, 3, 0, 0, LOCAL);
    setModelVertexOffset(model, 3, 0, 0, VIEW);
    setPolygonVertexOffset(point, newVector(-3, 0, 0), VIEW);
    EXPECT_TRUE(shows(0, 3, kOpaqueRed));
    EXPECT_TRUE(shows(3, 0, kOpaqueGreen));
    EXPECT_TRUE(shows(-3, 0, grey(255)));
    EXPECT_TRUE(shows(0, 0, kClear));

    setPolygonVertexOffset(polygon, 0, 0, 0, LOCAL);
    setModelVertexOffset(model, 0, 0, 0, LOCAL);
    setPolygonVertexOffset(point, 0, 0, 0, LOCAL);
    setPolygonDepthOffset(polygon, 0, 0, 1, VIEW);
    EXPECT_TRUE(shows(0, 0, kOpaqueRed));
    setModelDepthOffset(model, 0, 0, 7, LOCAL);
    EXPECT_TRUE(shows(0, 0, kOpaqueGreen));
    setPolygonDepthOffset(point, 0, 0, 8, VIEW);
    EXPECT_TRUE(shows(0, 0, grey(255)));
    EXPECT_TRUE(shows(0.8, 0, kOpaqueGreen));
    EXPECT_NEAR(area(), 4, 0.05);
}

TEST_F(Painted, AsARibbonInPerspectiveIfItIsAWideLine) {
    // Its far end is twice as deep, so it is a trapezoid 4 long whose ends are 2 and 1 wide.
    const int line = newLinePolygon(-2, 0, 0, 4, 0, -10, 2);
    mountPolygon(line, renderer);
    EXPECT_NEAR(area(), 4 * 1.5, 0.05);

    // Its middle is out of sight, but its edge is not.
    setPolygonVertex(line, -9, 5.5, 0, 9, 5.5, 0);
    EXPECT_NEAR(area(), 10 * 0.5, 0.05);
}

TEST_F(Painted, UnshadedIfItIsAMarkOrAnAxis) {
    const int point = newPointPolygon(1, 1, 0, 2);
    setPolygonColor(point, 255, 0, 0, 255);
    mountPolygon(point, renderer);
    EXPECT_TRUE(shows(1, 1, kOpaqueRed));
    EXPECT_NEAR(area(), 4 * std::numbers::pi, 0.2);
    setPolygonSize(point, 1);
    EXPECT_NEAR(area(), std::numbers::pi, 0.1);
    deletePolygon(point);

    const int line = newModel({newLinePolygon(-3, 0, 0, 3, 0, 0, 0.4)});
    moveModel(line, 0, 2, 0);
    mountModel(line, renderer);
    EXPECT_TRUE(shows(2.5, 2, grey(255)));
    EXPECT_NEAR(area(), 6 * 0.4, 0.01);
    deleteModel(line);

    const std::vector<int> red{255, 0, 0, 255};
    const std::vector<int> blue{0, 0, 255, 255};
    const int picture = newImagePolygon(
        -1, -1, 0, 4, 2,
        newGraphics(Array3<int>{{red, red}, {red, red}, {blue, blue}, {blue, blue}}));
    mountPolygon(picture, renderer);
    EXPECT_TRUE(shows(2.5, 0.7, kOpaqueRed));
    EXPECT_TRUE(shows(-0.5, -0.7, kOpaqueBlue));
    EXPECT_NEAR(area(), 8, 0.1);
    const int other = newGraphics(Array3<int>{{{0, 255, 0, 255}}});
    setPolygonImage(picture, other);
    setPolygonSize(picture, 1, 3);
    EXPECT_TRUE(shows(-0.5, 1.7, kOpaqueGreen));
    EXPECT_NEAR(area(), 3, 0.1);
    deleteGraphics(other);
    EXPECT_EQ(area(), 0);

    setGraphics3DMagnification(renderer, 400);
    setGraphics3DCenter(renderer, 10, 10);
    mountModel(newAxisModel(2, 2, 2), renderer);
    EXPECT_TRUE(shows(2.7, -4, kOpaqueRed));
    EXPECT_TRUE(shows(-4, 2.7, kOpaqueGreen));
}

TEST_F(Painted, AsAWholeDotOnAnAxisOrAFace) {
    // The dot and the axes of the guide's sample, at its scale.
    setGraphics3DMagnification(renderer, 1000);
    setGraphics3DCenter(renderer, 50, -50);
    const int dot = newPointPolygon(0, 1, 0, 0.1);
    mountPolygon(dot, renderer);
    const Image alone = paint();
    const auto count_hidden_pixels = [&] {
        const Image image = paint();
        int count = 0;
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            count += alone.pixels()[i] == grey(255) && image.pixels()[i] != grey(255) ? 1 : 0;
        }
        return count;
    };
    mountModel(newAxisModel(3, 3, 3), renderer);
    EXPECT_EQ(count_hidden_pixels(), 0);

    const int slope = addGlowingSquare(kOpaqueRed);
    rotPolygonX(slope, -0.7);
    movePolygon(slope, 0, 1, 0);
    EXPECT_EQ(count_hidden_pixels(), 0);

    // However large it is, what lies before it hides it.
    addGlowingSquare(kOpaqueBlue, 0, 1, 0.2);
    setPolygonSize(dot, 3);
    EXPECT_TRUE(shows(0, 0, kOpaqueBlue));
}

TEST_F(Painted, AsTextThatStartsAtItsPoint) {
    if (!findFont()) {
        GTEST_SKIP() << "there is no font";
    }
    const int text = newTextPolygon(0, 0, 0, 2, "H");
    mountPolygon(text, renderer);
    const double letter = area();
    EXPECT_GT(letter, 0.1);
    const Image image = paint();
    for (int along = 0; along < kSide; ++along) {
        EXPECT_EQ(image.at(kSide / 2 - 2, along)[3], 0);
        EXPECT_EQ(image.at(along, kSide / 2 + 2)[3], 0);
    }
    setPolygonText(text, "HH");
    EXPECT_NEAR(area() / letter, 2, 0.2);
    setPolygonSize(text, 4);
    EXPECT_NEAR(area() / letter, 8, 1.5);
}

TEST_F(Painted, WithTheMaterialsOfItsFile) {
    const test::ScratchFolder folder;
    folder.write("blue.ppm", "P3 1 1 255 0 0 255\n");
    folder.write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl pictured\nKd 1 1 1\nmap_Kd blue.ppm\n");
    const int model = newModelFromObj(folder.write("m.obj", R"(mtllib m.mtl
v -4 -2 0
v 0 -2 0
v 0 4 0
v 4 -2 0
vt 0.5 0.5
usemtl red
f 1 2 3
usemtl pictured
f 2/1 4/1 3/1
)"));
    setModelEmissive(model, 1);
    mountModel(model, renderer);
    EXPECT_TRUE(shows(-1, 0, kOpaqueRed));
    EXPECT_TRUE(shows(1, 0, kOpaqueBlue));
}

TEST_F(Painted, UntilItIsCleared) {
    setGraphics3DColor(renderer, 0, 0, 255, 255);
    const int system = newCoordinate();
    mountCoordinate(system, renderer);
    mountPolygon(newSquare(-2), renderer, system);
    mountModel(newModel({newSquare(2)}), renderer);
    mountLight(newAmbientLight(0, 0, 0, 1), renderer);

    // A picture is of the scene as it was when it was painted, though it is drawn later.
    paintGraphics3D(renderer);
    const int kept = newGraphics(graphics);
    clearGraphics3D(renderer, false, false, true);
    EXPECT_EQ(getGraphicsPixel(graphics)[50][70], (std::vector{0, 0, 255, 255}));
    EXPECT_NEAR(getGraphicsPixel(kept)[50][30][2], 102, 1);

    EXPECT_TRUE(shows(-2, 0, kOpaqueBlue));
    EXPECT_TRUE(shows(2, 0, grey(102)));
    clearGraphics3D(renderer, false, true, false);
    EXPECT_TRUE(shows(2, 0, grey(0)));
    clearGraphics3D(renderer, true, false, false);
    EXPECT_TRUE(shows(2, 0, kOpaqueBlue));

    // What is not a number is left out, and the rest is drawn.
    addGlowingSquare(kOpaqueRed);
    addGlowingSquare(kOpaqueGreen, NAN);
    mountPolygon(newPointPolygon(NAN, 0, 0, 1), renderer);
    EXPECT_TRUE(shows(0, 0, kOpaqueRed));
}

TEST_F(Painted, FromTheSameMeshesWhileThingsMove) {
    const int model = newSphereModel(1, 1, 1, 8, 8);
    mountModel(model, renderer);
    mountModel(newModel(model), renderer);
    int square = 0;
    for (int i = 0; i < 5000; ++i) {
        square = addGlowingSquare(grey(i % 256), i);
    }
    const Frame before = frameSeenBy(renderer);
    ASSERT_EQ(before.surfaces.size(), 4);
    EXPECT_EQ(before.surfaces[0].instances.size(), 2);

    rotModelY(model, 1);
    setModelColor(model, 1, 2, 3, 255);
    rotViewX(renderer, 1);
    movePolygon(square, 1, 0, 0);
    const Frame after = frameSeenBy(renderer);
    ASSERT_EQ(after.surfaces.size(), 4);
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(after.surfaces[i].mesh == before.surfaces[i].mesh, i < 3) << i;
        EXPECT_EQ(after.surfaces[i].face_colors, before.surfaces[i].face_colors) << i;
    }

    paintGraphics3D(renderer);
    EXPECT_EQ(getGraphicsWidth(graphics), kSide);
    EXPECT_FALSE(currentContext().session.offscreen) << "nothing has asked for pixels";
}

}  // namespace
}  // namespace kouten::graphics3d
