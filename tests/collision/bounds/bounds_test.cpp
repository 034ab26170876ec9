#include <cmath>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(BoundingSphere, IsTheOneThatItsOutermostPointsHold) {
    // The corners of a regular simplex of 2, 3 or 4 points hold the unit sphere round the origin.
    const double third = std::sqrt(1.0 / 3);
    const std::vector<std::vector<Vec3>> supports{
        {{1, 0, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {-0.5, std::sqrt(0.75), 0}, {-0.5, -std::sqrt(0.75), 0}},
        {Vec3(1, 1, 1) * third, Vec3(1, -1, -1) * third, Vec3(-1, 1, -1) * third,
         Vec3(-1, -1, 1) * third}};

    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<Vec3> points;
        const double depth = std::pow(10, -random.integer(0, 17));
        for (int extra = random.integer(0, 200); extra > 0; --extra) {
            points.push_back(random.direction() * (1 - random.uniform(0, depth)));
        }
        points.insert(points.end(), supports[trial % 3].begin(), supports[trial % 3].end());

        const double radius = std::pow(10, random.uniform(-7, 7));
        const Vec3 center = random.inCube(trial % 2 == 0 ? radius : 1e6 * radius);
        const auto placement =
            Placement().rotated(random.direction(), trial).scaled(radius).moved(center);
        for (Vec3& point : points) {
            point = placement.pointToWorld(point);
        }

        const Sphere sphere = boundingSphere(points);
        ASSERT_NEAR(sphere.radius, radius, 1e-11 * radius + 1e-15 * glm::length(center)) << trial;
        for (const Vec3& point : points) {
            ASSERT_LE(glm::distance(point, sphere.center), sphere.radius);
        }
    }
}

TEST(BoundingSphere, TakesDegenerateSets) {
    EXPECT_EQ(boundingSphere(std::vector(5, Vec3(1, 2, 3))).radius, 0);
    EXPECT_EQ(boundingSphere(std::vector<Vec3>{{1, 0, 0}, {0, 0, 0}, {4, 0, 0}, {2, 0, 0}}).radius,
              2);
    EXPECT_EQ(boundingSphere(cube(4).positions).center, Vec3(0));
    EXPECT_NEAR(boundingSphere(globe(9).positions).radius, 1, 1e-12);

    std::vector<Vec3> ring(101);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double angle = 6.283185307179586 * static_cast<double>(i) / 101;
        ring[i] = {std::cos(angle), std::sin(angle), 3};
    }
    EXPECT_NEAR(boundingSphere(ring).radius, 1, 1e-12);
    EXPECT_TRUE(isRefused("at least one", [] { boundingSphere({}); }));
    EXPECT_TRUE(isRefused("finite", [] { boundingBox(std::vector{Vec3(NAN)}); }));
}

TEST(Proxies, ABoxIsHitWhereItsMeshIs) {
    const TestMesh mesh = cube().placed(Placement().scaled({1, 2, 0.5}).moved({3, 0, 1}));
    const Aabb box = boundingBox(mesh.positions);
    const Collider collider = mesh.collider();

    Random random(2);
    int hits = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        Ray ray{Vec3(3, 0, 1) + random.inCube(2), random.inCube(3), random.uniform(0, 1),
                random.uniform(1, 4)};
        ray.direction[trial % 3] *= trial % 2;
        const auto expected = getModelIntersection(collider, ray);
        const auto hit = getShapeIntersection(toObb(box), ray);
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, expected->distance, 1e-14);
            EXPECT_TRUE(isNear(hit->point, expected->point, 1e-14));
            EXPECT_EQ(hit->normal, expected->normal);
            EXPECT_EQ(hit->front_face, expected->front_face);
        }
    }
    EXPECT_GT(hits, 200);
}

TEST(Proxies, ASphereIsHitFromOutsideInsideAndAfar) {
    const Sphere sphere{{1, 0, 0}, 5};
    const auto outside = getShapeIntersection(sphere, {{4, 0, 10}, {0, 0, -2}});
    EXPECT_EQ(
        outside,
        (Hit{.distance = 6, .point = {4, 0, 4}, .normal = {0.6, 0, 0.8}, .front_face = true}));
    const auto inside = getShapeIntersection(sphere, {{4, 0, 0}, {0, 0, -2}});
    EXPECT_EQ(inside, (Hit{.distance = 4, .point = {4, 0, -4}, .normal = {0.6, 0, -0.8}}));
    EXPECT_FALSE(getShapeIntersection(sphere, {{4, 0, 10}, {0, 0, 1}}));
    EXPECT_FALSE(getShapeIntersection(sphere, {{4, 0, 10}, {0, 0, -1}, 0, 5.9}));

    const Sphere speck{{0, 0, 0}, 1e-7};
    EXPECT_TRUE(getShapeIntersection(speck, {{0.9e-7, 0, 1e7}, {0, 0, -1}}));
    EXPECT_FALSE(getShapeIntersection(speck, {{1.1e-7, 0, 1e7}, {0, 0, -1}}));
}

TEST(Proxies, TouchingCountsAsOverlap) {
    const Aabb box{{0, 0, 0}, {1, 1, 1}};
    EXPECT_TRUE(overlaps(box, Aabb{{1, 1, 1}, {2, 2, 2}}));
    EXPECT_FALSE(overlaps(box, Aabb{{0, 1.001, 0}, {2, 2, 2}}));
    EXPECT_TRUE(collides(Sphere{{0, 0, 0}, 2}, Sphere{{3, 4, 0}, 3}));
    EXPECT_FALSE(collides(Sphere{{0, 0, 0}, 2}, Sphere{{3, 4, 0}, 2.999}));
    EXPECT_TRUE(collides(Sphere{{4, 5, 0.5}, 5}, toObb(box)));
    EXPECT_FALSE(collides(toObb(box), Sphere{{4, 5, 0.5}, 4.999}));
    EXPECT_TRUE(isRefused("radius", [&] { collides(toObb(box), Sphere{{0, 0, 0}, -1}); }));
    EXPECT_TRUE(isRefused("min", [&] { overlaps(box, Aabb{{1, 0, 0}, {0, 1, 1}}); }));
}

}  // namespace
}  // namespace kouten::test
