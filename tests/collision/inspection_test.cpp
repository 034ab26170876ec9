#include <kouten/collision/inspection.h>

#include <algorithm>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

bool boxHolds(const Aabb& box, const Vec3& point, double slack = 0) {
    return glm::distance(glm::clamp(point, box.min, box.max), point) <= slack;
}

TEST(Inspection, EachLevelOfTheTreeCoversTheModel) {
    const TestMesh mesh = globe(8, 0.3).placed(Placement().moved({5e6, 0, 0}));
    const Collider collider = mesh.collider();
    const int deepest = detail::bvhDepth(collider);
    ASSERT_GE(deepest, 2);

    std::size_t count_above = 0;
    for (int depth = 0; depth <= deepest; ++depth) {
        const std::vector<Aabb> boxes = detail::bvhBoxes(collider, depth);
        EXPECT_GT(boxes.size(), count_above);
        count_above = boxes.size();
        for (const Vec3& position : mesh.positions) {
            ASSERT_TRUE(std::ranges::any_of(
                boxes, [&](const Aabb& box) { return boxHolds(box, position); }));
        }
    }
    EXPECT_EQ(detail::bvhBoxes(collider, deepest + 1).size(), count_above);
}

TEST(Inspection, AWalkOpensTheLeafOfTheHitAndLittleElse) {
    Random random(7);
    const Collider collider = globe(16, 0.2).collider();
    const Scene scene({{collider, randomPlacement(random, 1)},
                       {collider, randomPlacement(random, 1)},
                       {collider, {}, 2}});
    const QueryOptions options{.mask = 1};

    for (int trial = 0; trial < 100; ++trial) {
        const Vec3 origin = 20.0 * random.direction();
        const Ray ray{origin, scene.objects()[0].placement.translation() - origin};
        const Hit hit = getModelIntersection(scene, ray, options).value();
        const Vec3 own_point = scene.objects()[hit.object].placement.pointToLocal(hit.point);

        const detail::TraversalRecord walk = detail::recordTraversal(scene, ray, options);
        EXPECT_TRUE(std::ranges::any_of(walk.boxes, [&](const detail::EnteredBox& entered) {
            return entered.is_leaf && entered.object == hit.object &&
                   boxHolds(entered.box, own_point, 1e-12);
        }));
        EXPECT_EQ(walk.brute_force_tests, 2 * collider.triangles().size());
        EXPECT_LT(walk.box_tests + walk.triangle_tests, walk.brute_force_tests / 10);
    }
    EXPECT_TRUE(detail::recordTraversal(scene, {{99, 0, 0}, {1, 0, 0}}).boxes.empty());
    EXPECT_TRUE(isRefused("direction", [&] { detail::recordTraversal(scene, {}); }));
}

}  // namespace
}  // namespace kouten::test
