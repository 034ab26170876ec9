#include <cmath>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Collider, RefusesBadIndicesAndCorners) {
    TestMesh mesh = cube();
    mesh.triangles[7][1] = 999;
    EXPECT_TRUE(isRefused("triangle 7 has the index 999", [&] { mesh.collider(); }));

    mesh = cube();
    mesh.positions[4].y = NAN;
    EXPECT_TRUE(isRefused("position 4", [&] { mesh.collider(); }));
    EXPECT_TRUE(isRefused("threads", [&] { cube().collider({.threads = -1}); }));
}

TEST(Collider, WithoutAreaNothingIsFound) {
    TestMesh flat;
    flat.add(Triangle{{{0, 0, 0}, {1, 1, 1}, {3, 3, 3}}});
    for (const TestMesh& mesh : {TestMesh(), flat}) {
        const Collider collider = mesh.collider({.quality = TreeQuality::High});
        EXPECT_EQ(collider.triangles().size(), mesh.triangles.size());
        EXPECT_FALSE(getModelIntersection(collider, {{1, 1, 5}, {0, 0, -1}}));
        EXPECT_FALSE(getClosestPoint(collider, {1, 1, 1}));
        EXPECT_FALSE(isInside(collider, {0, 0, 0}));
        EXPECT_FALSE(sweepSphere(collider, {{1, 1, 5}, 1}, {1, 1, -5}));
        EXPECT_EQ(getSignedDistance(collider, {0, 0, 0}), INFINITY);
    }
}

TEST(Collider, TakesManyIdenticalTriangles) {
    const std::vector<Vec3> positions{{0, 0, 0}, {1, 0, 0.5}, {0, 1, 0.25}};
    const std::vector<TriangleIndices> triangles(100000, {0, 1, 2});
    for (const TreeQuality quality : {TreeQuality::Standard, TreeQuality::High}) {
        const auto hit = getModelIntersection(Collider(positions, triangles, {.quality = quality}),
                                              {{0.25, 0.25, 1}, {0, 0, -1}});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->triangle, 0U);
    }
}

TEST(Collider, TakesSizesThatWouldMakeATreeLopsided) {
    TestMesh mesh;
    for (int step = 0; step < 3000; ++step) {
        const double size = std::pow(1.03, -step);
        mesh.add(Triangle{{{size, -size, -size}, {size, 2 * size, 0}, {size, 0, 2 * size}}});
    }
    EXPECT_EQ(getAllIntersections(mesh.collider(), {{-1, 0, 0}, {1, 0, 0}}).size(), 3000U);
    EXPECT_EQ(getModelIntersection(mesh.collider(), {{-1, 0, 0}, {1, 0, 0}})->triangle, 2999U);
    EXPECT_EQ(getClosestPoint(mesh.collider(), {0, 0, 0})->triangle, 2999U);
}

TEST(Collider, StaysWithin150BytesATriangle) {
    Random random(1);
    for (const TestMesh& mesh : {globe(30, 0.3), soup(random, 10000)}) {
        for (const TreeQuality quality : {TreeQuality::Standard, TreeQuality::High}) {
            EXPECT_LE(mesh.collider({.quality = quality}).memoryBytes(),
                      150 * mesh.triangles.size());
        }
    }
}

TEST(Collider, CopiesShareTheirTrianglesAndOutliveTheMesh) {
    const Collider first = cube().placed(Placement().moved({5, 0, 0})).collider();
    const std::vector<Collider> copies(2, first);
    EXPECT_EQ(copies[1].triangles().data(), first.triangles().data());
    EXPECT_EQ(copies[1].bounds().min, Vec3(4, -1, -1));
    EXPECT_EQ(copies[1].bounds().max, Vec3(6, 1, 1));
}

}  // namespace
}  // namespace kouten::test
