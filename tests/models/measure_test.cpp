#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

TEST(Measure, FollowsThePlacement) {
    const Placement placement =
        Placement().scaled({-2, 3, 4}).rotated({1, 2, 3}, 0.7).moved({5e6, 5e6, 0});
    EXPECT_NEAR(surfaceArea(makeBox(), placement), 2 * (6 + 8 + 12), 1e-13);
    EXPECT_NEAR(signedVolume(makeBox(), placement), 24, 1e-13);
}

TEST(Measure, IsExactForASurveyAndAtAnyScale) {
    Mesh far = makeBox({0.25, 0.5, 1});
    for (Vec3& position : far.positions) {
        position += Vec3(500'000.375, 5'400'000.625, 301);
    }
    EXPECT_EQ(surfaceArea(far), 1.75);
    EXPECT_EQ(signedVolume(far), 0.125);

    for (const double size : {0x1p-160, 0x1p160}) {
        EXPECT_EQ(surfaceArea(makeBox(Vec3(size)), Placement().scaled(size)),
                  6 * std::pow(size, 4));
    }
}

TEST(Measure, InwardFacesGiveANegativeVolume) {
    Mesh box = makeBox();
    for (TriangleIndices& triangle : box.triangles) {
        std::swap(triangle[0], triangle[1]);
    }
    EXPECT_EQ(signedVolume(box), -1);
}

TEST(Measure, ClosednessMergesEqualPositions) {
    const Mesh sphere = makeSphere();
    Mesh soup;
    for (const TriangleIndices& triangle : sphere.triangles) {
        const auto first = static_cast<std::uint32_t>(soup.positions.size());
        for (const std::uint32_t corner : triangle) {
            Vec3 position = sphere.positions[corner];
            position.x = position.x == 0 && first % 2 == 0 ? -0.0 : position.x;
            soup.positions.push_back(position);
        }
        soup.triangles.push_back({first, first + 1, first + 2});
    }
    EXPECT_TRUE(isClosed(soup));

    soup.positions[500].y = std::nextafter(soup.positions[500].y, 2);
    EXPECT_FALSE(isClosed(soup));
}

TEST(Measure, AHoleOrAFlippedFaceIsNotClosed) {
    Mesh box = makeBox();
    box.triangles.push_back({0, 0, 7});
    EXPECT_TRUE(isClosed(box));

    std::swap(box.triangles[0][0], box.triangles[0][1]);
    EXPECT_FALSE(isClosed(box));
    box.triangles.erase(box.triangles.begin());
    EXPECT_FALSE(isClosed(box));
    EXPECT_FALSE(isClosed(Mesh()));
}

TEST(Measure, ABadIndexIsRefused) {
    const Mesh mesh{.positions = {Vec3(0)}, .triangles = {{0, 0, 1}}};
    EXPECT_TRUE(isRefused("index", [&] { surfaceArea(mesh); }));
}

}  // namespace
}  // namespace kouten::test
