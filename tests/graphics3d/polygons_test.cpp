#include "graphics3d/src/call.h"
#include "graphics3d/src/objects.h"
#include "tests/graphics3d/scene_support.h"

namespace kouten::graphics3d {
namespace {

using Polygons = SceneTest;

/// The first corners of (1, 2, 3), (4, 5, 6), (7, 8, 9), (10, 11, 12).
Array2<double> countingCorners(std::size_t count) {
    Array2<double> corners{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}};
    corners.resize(count);
    return corners;
}

/// With all its corners at the origin.
int blankPolygon(std::size_t corners) {
    const int o = newVector();
    return std::array{newPointPolygon(o, 1), newLinePolygon(o, o), newTrianglePolygon(o, o, o),
                      newQuadranglePolygon(o, o, o, o)}
        .at(corners - 1);
}

const PolygonObject& stateOfPolygon(int polygon) {
    return Call().get<PolygonObject>(polygon);
}

Mark markOfPolygon(int polygon) {
    return stateOfPolygon(polygon).mark.value_or(Mark{.size = Vec2(-1)});
}

TEST_F(Polygons, AreMadeFromNumbersOrVectors) {
    const int a = newVector(1, 2, 3);
    const int b = newVector(4, 5, 6);
    const int c = newVector(7, 8, 9);
    const int d = newVector(10, 11, 12);
    const int picture = newGraphics();
    const auto expect = [](std::size_t corners, const Vec2& size,
                           const std::vector<int>& polygons) {
        for (const int polygon : polygons) {
            EXPECT_EQ(getPolygonVertex(polygon), countingCorners(corners));
            EXPECT_EQ(markOfPolygon(polygon).size, size);
        }
    };
    expect(1, Vec2(0.5), {newPointPolygon(1, 2, 3, 0.5), newPointPolygon(a, 0.5)});
    expect(1, Vec2(2), {newTextPolygon(1, 2, 3, 2, "a"), newTextPolygon(a, 2, "a")});
    expect(1, {4, 5},
           {newImagePolygon(1, 2, 3, 4, 5, picture), newImagePolygon(a, 4, 5, picture),
            newGraphicsPolygon(1, 2, 3, 4, 5, picture), newGraphicsPolygon(a, 4, 5, picture)});
    expect(2, Vec2(0), {newLinePolygon(1, 2, 3, 4, 5, 6), newLinePolygon(a, b)});
    expect(2, Vec2(3), {newLinePolygon(1, 2, 3, 4, 5, 6, 3), newLinePolygon(a, b, 3)});
    expect(3, Vec2(-1),
           {newTrianglePolygon(1, 2, 3, 4, 5, 6, 7, 8, 9), newTrianglePolygon(a, b, c)});
    expect(4, Vec2(-1),
           {newQuadranglePolygon(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
            newQuadranglePolygon(a, b, c, d)});
}

TEST_F(Polygons, TakeNewCornersInEveryForm) {
    const int a = newVector(1, 2, 3);
    const int b = newVector(4, 5, 6);
    const auto expect = [](std::size_t corners, const auto& set) {
        const int polygon = blankPolygon(corners);
        set(polygon);
        EXPECT_EQ(getPolygonVertex(polygon), countingCorners(corners));
    };
    expect(1, [](int p) { setPolygonVertex(p, 1.0, 2.0, 3.0); });
    expect(2, [](int p) { setPolygonVertex(p, 1.0, 2, 3, 4, 5, 6); });
    expect(3, [](int p) { setPolygonVertex(p, 1.0, 2, 3, 4, 5, 6, 7, 8, 9); });
    expect(4, [](int p) { setPolygonVertex(p, 1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); });
    expect(2, [](int p) { setPolygonVertex(p, {{1, 2, 3}, {4, 5, 6}}); });
    expect(2, [&](int p) { setPolygonVertex(p, a, b); });
    expect(1, [](int p) { setPolygonVector(p, 1.0, 2.0, 3.0); });
    expect(2, [](int p) { setPolygonVector(p, 1.0, 2, 3, 4, 5, 6); });
    expect(3, [](int p) { setPolygonVector(p, 1.0, 2, 3, 4, 5, 6, 7, 8, 9); });
    expect(4, [](int p) { setPolygonVector(p, 1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); });
    expect(2, [&](int p) { setPolygonVector(p, a, b); });
}

TEST_F(Polygons, TakeNewCornersInEveryFormAsFacesOfAModel) {
    const auto expect = [](std::size_t corners, const auto& set) {
        const int model = newModel({blankPolygon(3), blankPolygon(corners)});
        set(model);
        EXPECT_EQ(getModelPolygonVertex(model, 0), getPolygonVertex(blankPolygon(3)));

        Array2<double> expected = countingCorners(corners);
        expected.resize(corners < 3 ? 4 : corners, {0, 0, 0});
        EXPECT_EQ(getModelPolygonVertex(model, 1), expected);
        setModelPolygonVertex(model, 1, expected);
        EXPECT_EQ(getModelPolygonVertex(model, 1), expected);
    };
    expect(1, [](int m) { setModelPolygonVertex(m, 1, 1.0, 2.0, 3.0); });
    expect(2, [](int m) { setModelPolygonVertex(m, 1, 1.0, 2, 3, 4, 5, 6); });
    expect(3, [](int m) { setModelPolygonVertex(m, 1, 1.0, 2, 3, 4, 5, 6, 7, 8, 9); });
    expect(4, [](int m) { setModelPolygonVertex(m, 1, 1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); });
    expect(4, [](int m) { seModeltPolygonVertex(m, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); });
    expect(4, [](int m) { setModelPolygonVertex(m, 1, countingCorners(4)); });
    expect(1, [](int m) { setModelPolygonVertex(m, 1, newVector(1, 2, 3)); });
}

TEST_F(Polygons, GiveTheirCornersInEveryForm) {
    const int line = newLinePolygon(1, 2, 3, 4, 5, 6);
    const int a = newVector();
    const int b = newVector();
    getPolygonVertex(line, a, b);
    EXPECT_TRUE(valueOf(a) == Vec3(1, 2, 3) && valueOf(b) == Vec3(4, 5, 6));
    getPolygonVector(line, b, a);
    EXPECT_TRUE(valueOf(b) == Vec3(1, 2, 3) && valueOf(a) == Vec3(4, 5, 6));
    getModelPolygonVertex(newModel({line}), 0, a);
    EXPECT_EQ(valueOf(a), Vec3(1, 2, 3));
    EXPECT_EQ(getPolygonVector(line), (std::vector<double>{1, 2, 3, 4, 5, 6}));
}

TEST_F(Polygons, KeepTheirKind) {
    const int triangle = blankPolygon(3);
    setPolygonVertex(triangle, countingCorners(4));
    EXPECT_EQ(getPolygonVertex(triangle), countingCorners(4));

    const int line = blankPolygon(2);
    const int out = newVector(9, 9, 9);
    EXPECT_TRUE(
        isRefused("has 2 corners, not 3", [&] { setPolygonVertex(line, countingCorners(3)); }));
    EXPECT_TRUE(isRefused("has 2 corners, not 3", [&] { getPolygonVertex(line, out, out, out); }));
    EXPECT_TRUE(isRefused("expected a vector", [&] { getPolygonVertex(line, out, line); }));
    EXPECT_EQ(valueOf(out), Vec3(9));
    EXPECT_TRUE(isRefused("1 to 4 corners, not 5",
                          [&] { setPolygonVertex(line, out, out, out, out, out); }));
    EXPECT_TRUE(isRefused("3 numbers", [&] {
        setPolygonVertex(line, Array2<double>{{1, 2, 3}, {4}});
    }));
    EXPECT_TRUE(isRefused("no text polygon", [&] { setPolygonText(line, "a"); }));
    EXPECT_TRUE(isRefused("no image polygon", [&] { setPolygonImage(line, newGraphics()); }));
    EXPECT_TRUE(isRefused("no size", [&] { setPolygonSize(triangle, 2); }));
}

TEST_F(Polygons, ChangeApartFromTheirCopies) {
    const int text = newTextPolygon(1, 2, 3, 0.5, "before");
    const int copy = newPolygon(text);
    setPolygonText(text, "after");
    setPolygonSize(text, 2);
    setPolygonColor(text, {1, 2, 3, 4});
    EXPECT_TRUE(markOfPolygon(text).text == "after" && markOfPolygon(text).size.x == 2);
    EXPECT_TRUE(markOfPolygon(copy).text == "before" && markOfPolygon(copy).size.x == 0.5);
    EXPECT_EQ(getPolygonColor(text), Array2<int>(1, {1, 2, 3, 4}));
    EXPECT_EQ(getPolygonColor(copy), Array2<int>(1, {255, 255, 255, 255}));

    const int first = newGraphics();
    const int second = newGraphics();
    const int image = newImagePolygon(0, 0, 0, 1, 1, first);
    setPolygonSize(image, 2, 3);
    setPolygonImage(image, second);
    EXPECT_TRUE(markOfPolygon(image).size == Vec2(2, 3) && markOfPolygon(image).graphics == second);
    setPolygonGraphics(image, first);
    EXPECT_EQ(markOfPolygon(image).graphics, first);
}

}  // namespace
}  // namespace kouten::graphics3d
