#include <algorithm>
#include <cmath>

#include "collision/src/scene/collider_data.h"
#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

void expectSameResults(const Collider& collider, const Collider& fresh, Random& random) {
    const auto point_near = [&] {
        return glm::mix(fresh.bounds().min, fresh.bounds().max, 0.5 + random.inCube(0.7));
    };
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 point = point_near();
        const Ray ray{point, point_near() - point};
        ASSERT_EQ(getAllIntersections(collider, ray), getAllIntersections(fresh, ray));
        ASSERT_EQ(getClosestPoint(collider, point), getClosestPoint(fresh, point));
    }
}

bool sharesShapeOfBvh(const Collider& a, const Collider& b) {
    return detail::Access::dataOf(a).bvh.built_cost == detail::Access::dataOf(b).bvh.built_cost;
}

TEST(Refit, GivesTheResultsOfANewColliderAndLeavesTheOldOneAsItWas) {
    Random random(1);
    for (const TestMesh& rest : {globe(12, 0.2), tiltedCylinders(random, 2, 100)}) {
        const Collider old = rest.collider();
        TestMesh bent = rest.placed(Placement().scaled(30).moved({5e6, 0, 0}));
        for (Vec3& position : bent.positions) {
            position.x += 2 * std::sin(position.y / 10);
        }
        expectSameResults(old.refitted(bent.positions, bent.triangles), bent.collider(), random);
        expectSameResults(old, rest.collider(), random);
    }
}

TEST(Refit, KeepsTheBvhUntilTheMeshIsScrambled) {
    Random random(2);
    TestMesh mesh = globe(12);
    const Collider old = mesh.collider({.hollow = true});
    mesh = mesh.placed(Placement().scaled({1, 1.2, 1}));
    const Collider stretched = old.refitted(mesh.positions, mesh.triangles);
    EXPECT_TRUE(sharesShapeOfBvh(stretched, old));
    EXPECT_TRUE(stretched.isHollow());

    std::ranges::generate(mesh.positions, [&] { return random.inCube(1); });
    const Collider scrambled = old.refitted(mesh.positions, mesh.triangles);
    EXPECT_FALSE(sharesShapeOfBvh(scrambled, old));
    expectSameResults(scrambled, mesh.collider(), random);
}

TEST(Refit, TrianglesMayLoseAndGainTheirArea) {
    Random random(3);
    const TestMesh whole = soup(random, 50);
    TestMesh collapsed = whole;
    std::fill_n(collapsed.positions.begin(), 30, Vec3(0.1));
    const Collider smaller = whole.collider().refitted(collapsed.positions, whole.triangles);
    expectSameResults(smaller, collapsed.collider(), random);
    expectSameResults(smaller.refitted(whole.positions, whole.triangles), whole.collider(), random);
}

TEST(Refit, AnotherMeshOrABadPositionIsRefused) {
    TestMesh box = cube();
    const Collider old = box.collider();
    EXPECT_TRUE(isRefused("12 triangles", [&] { old.refitted(box.positions, {}); }));
    box.positions[0].x = NAN;
    EXPECT_TRUE(isRefused("finite", [&] { old.refitted(box.positions, box.triangles); }));
    EXPECT_FALSE(getClosestPoint(Collider({}, {}).refitted({}, {}), Vec3(0)));
}

}  // namespace
}  // namespace kouten::test
