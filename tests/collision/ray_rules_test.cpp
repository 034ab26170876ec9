// The conventions of a ray query, one by one, on answers known by formula.

#include <cmath>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(RayRules, DistanceIsInWorldUnitsWhateverTheDirectionsLength) {
    const Collider box = cube().collider();
    for (const double length : {1.0, 9.0, 1e-300, 1e300, 5e-324}) {
        const auto hit = getModelIntersection(box, {{0.2, 3, 0.3}, {0, -length, 0}});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->distance, 2);
        EXPECT_EQ(hit->point, Vec3(0.2, 1, 0.3));
        EXPECT_EQ(hit->normal, Vec3(0, 1, 0));
        EXPECT_TRUE(hit->front_face);
    }
}

TEST(RayRules, TheNormalIsNeverTurnedTowardTheRay) {
    const Collider box = cube().collider();
    const Ray outward{{0, 0.2, 0.3}, {1, 0, 0}};
    const auto hit = getModelIntersection(box, outward);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->normal, Vec3(1, 0, 0));
    EXPECT_FALSE(hit->front_face);
    EXPECT_FALSE(getModelIntersection(box, outward, {.cull_back_faces = true}));
}

TEST(RayRules, WeightsAreThoseOfTheSecondAndThirdCorners) {
    TestMesh mesh;
    mesh.add(Triangle{{{0, 0, 0}, {4, 0, 0}, {0, 2, 0}}});
    const auto hit = getModelIntersection(mesh.collider(), {{1, 1, 5}, {0, 0, -1}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->u, 0.25);
    EXPECT_EQ(hit->v, 0.5);
}

TEST(RayRules, ARayThatStartsOnAFaceHitsItAtZero) {
    const Collider box = cube().collider();
    for (const Vec3& direction : {Vec3(1, 2, 3), Vec3(1, 2, -3)}) {
        const auto hit = getModelIntersection(box, {{0.3, 0.2, 1}, direction});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->distance, 0);
        EXPECT_EQ(hit->point, Vec3(0.3, 0.2, 1));
    }
}

TEST(RayRules, TheRangeIsClosed) {
    const Collider box = cube().collider();
    const auto distance = [&](double min, double max) {
        const auto hit = getModelIntersection(box, {{0.3, 0.2, 5}, {0, 0, -9}, min, max});
        return hit ? hit->distance : -1;
    };
    EXPECT_EQ(distance(4, 4), 4);
    EXPECT_EQ(distance(0, std::nextafter(4.0, 0.0)), -1);
    EXPECT_EQ(distance(std::nextafter(4.0, 5.0), 6), 6);
    EXPECT_EQ(distance(INFINITY, INFINITY), -1);
    EXPECT_TRUE(hasIntersection(box, {{0.3, 0.2, 1}, {0, 0, -1}, -0.0, -0.0}));
    for (const double far : {3e17, 7e19, 1e30}) {
        EXPECT_TRUE(hasIntersection(box, {{0.3, 0.2, far}, {0, 0, -3}, far, far})) << far;
    }
}

TEST(RayRules, ASharedCornerIsOneHitOfTheLowestTriangle) {
    const std::vector<Hit> hits = getAllIntersections(cube().collider(), {{2, 2, 2}, {-1, -1, -1}});
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].distance, std::sqrt(3.0));
    EXPECT_EQ(hits[0].triangle, 0U);
    EXPECT_EQ(hits[1].distance, std::sqrt(27.0));
    EXPECT_EQ(hits[1].triangle, 2U);
}

TEST(RayRules, BadRaysAreRefusedByName) {
    const Collider box = cube().collider();
    const auto refuses = [&](std::string_view words, const Ray& ray) {
        return isRefused(words, [&] { getModelIntersection(box, ray); });
    };
    EXPECT_TRUE(refuses("direction must not be zero", {{0, 0, 0}, {0, 0, 0}}));
    EXPECT_TRUE(refuses("direction must be finite", {{0, 0, 0}, {1, NAN, 0}}));
    EXPECT_TRUE(refuses("origin", {{0, 0, INFINITY}, {1, 0, 0}}));
    EXPECT_TRUE(refuses("range", {{0, 0, 0}, {1, 0, 0}, -1}));
    EXPECT_TRUE(refuses("range", {{0, 0, 0}, {1, 0, 0}, 2, 1}));
    EXPECT_TRUE(refuses("range", {{0, 0, 0}, {1, 0, 0}, 0, NAN}));
}

TEST(RayRules, ABatchNamesItsFirstBadRay) {
    const Collider box = cube().collider();
    const Scene scene({{box}, {box, Placement().moved({3, 0, 0})}});
    const Ray good{{0, 0, 5}, {0, 0, -1}};
    std::vector<std::optional<Hit>> hits(10000);

    for (const Ray& bad : {Ray{good.origin, {NAN, 0, -1}}, Ray{good.origin, good.direction, -1}}) {
        std::vector<Ray> rays(hits.size(), good);
        rays[5001] = rays[9000] = bad;
        EXPECT_TRUE(isRefused("ray 5001", [&] { getModelIntersection(box, rays, hits); }));
        EXPECT_TRUE(isRefused("ray 5001", [&] { getModelIntersection(scene, rays, hits); }));
    }
    EXPECT_TRUE(isRefused("as many results",
                          [&] { getModelIntersection(box, std::span(&good, 1), hits); }));
}

}  // namespace
}  // namespace kouten::test
