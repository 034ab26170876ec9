#include <algorithm>
#include <cmath>

#include "tests/collision/motion/grounds.h"
#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Sweep, MeetsFacesEdgesAndCorners) {
    const Collider box = cube().collider();
    const auto drop = [&](double x, double z, double radius) {
        return sweepSphere(box, {{x, 5, z}, radius}, {x, -5, z}).value();
    };
    EXPECT_NEAR(drop(0.2, 0.3, 0.5).fraction, 0.35, 1e-15);
    EXPECT_TRUE(isNear(drop(0.2, 0.3, 0.5).point, {0.2, 1, 0.3}, 1e-15));
    EXPECT_NEAR(drop(1.3, 0, 0.5).distance, 3.6, 1e-14);
    EXPECT_TRUE(isNear(drop(1.3, 0, 0.5).normal, {0.6, 0.8, 0}, 1e-13));
    EXPECT_TRUE(isNear(drop(1.1, 1.2, 0.3).center, {1.1, 1.2, 1.2}, 1e-13));
    EXPECT_EQ(drop(1.1, 1.2, 0.3).point, Vec3(1, 1, 1));
    EXPECT_FALSE(sweepSphere(box, {{1.51, 5, 0}, 0.5}, {1.51, -5, 0}));
    EXPECT_EQ(sweepSphere(box, {{0.2, 5, 0}, 1}, {0.2, 2, 0})->fraction, 1);
    EXPECT_TRUE(isRefused("radius", [&] { sweepSphere(box, {{0, 5, 0}, 0}, {0, 0, 0}); }));
}

TEST(Sweep, FromContactIsBlockedOnlyIntoTheSurface) {
    const Collider floor = cube(8).placed(Placement().scaled({10, 1, 10})).collider();
    const Sphere resting{{0.3, 2, 0.1}, 1};
    EXPECT_FALSE(sweepSphere(floor, resting, {7, 2, 3}));
    EXPECT_FALSE(sweepSphere(floor, resting, {0, 9, 0}));
    EXPECT_FALSE(sweepSphere(floor, resting, resting.center));
    EXPECT_EQ(sweepSphere(floor, resting, {7, 1.9, 3})->fraction, 0);
}

TEST(Sweep, ASphereSmallerThanRoundingDoesNotTunnel) {
    const Collider box = cube().collider();
    Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 from = random.direction() * 1e7;
        const auto hit = sweepSphere(box, {from, 1e-12}, random.inCube(0.5));
        ASSERT_TRUE(hit);
        ASSERT_GT(glm::dot(hit->normal, from), 0);
    }
}

TEST(Sweep, AFarEndDoesNotBlurWhatIsNear) {
    const Collider box = cube().collider();
    for (const double end : {-1e12, -1e40}) {
        EXPECT_NEAR(sweepSphere(box, {{0, 5, 0}, 1e-3}, {0, end, 0}).value().distance, 3.999,
                    1e-14);
        EXPECT_FALSE(sweepSphere(box, {{1.0011, 5, 0}, 1e-3}, {1.0011, end, 0}));
    }
}

TEST(Sweep, StopsWhereBruteForceFirstFindsContact) {
    Random random(1);
    TestMesh mesh = soup(random, 40);
    mesh.add(globe(2, 0.3).placed(Placement().scaled(0.5)));
    const Placement first = randomPlacement(random, 1);
    const Placement second = randomPlacement(random, 1);
    const Scene scene({{mesh.collider(), first}, {mesh.collider(), second}});
    TestMesh baked = mesh.placed(first);
    baked.add(mesh.placed(second));

    int hits = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Sphere sphere{random.direction() * 7.0, std::pow(10, random.uniform(-3, 0))};
        const Vec3 to = random.inCube(1.5);
        const Vec3 heading = glm::normalize(to - sphere.center);

        // Advancing by the gap never passes a contact.
        double travelled = 0;
        double gap = INFINITY;
        while (gap > 1e-11 && travelled <= glm::distance(sphere.center, to)) {
            gap = distanceToMesh(baked, sphere.center + heading * travelled) - sphere.radius;
            travelled += gap;
        }

        const auto hit = sweepSphere(scene, sphere, to);
        ASSERT_EQ(hit.has_value(), gap <= 1e-11) << "trial " << trial;
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, travelled, 1e-8);
            EXPECT_TRUE(isNear(hit->point + hit->normal * sphere.radius, hit->center, 1e-12));
        }
    }
    EXPECT_GT(hits, 60);
}

TEST(Sweep, FromWithinAFloorPassesItsInnerEdgesButNotAWall) {
    TestMesh room = flatFloor(16, 10);
    room.add(cube().placed(Placement().moved({6, 0, 0})));
    const Collider collider = room.collider();
    for (const double depth : {1e-7, 0.3}) {
        const Sphere sunk{{0.1, 1 - depth, 0.2}, 1};
        EXPECT_FALSE(sweepSphere(collider, sunk, {-7, 1 - depth, 3}));
        EXPECT_NEAR(sweepSphere(collider, sunk, {9, 1 - depth, 0.2})->center.x, 4, 1e-12);

        const SweepHit down = sweepSphere(collider, sunk, {-3, 0, 0}).value();
        EXPECT_EQ(down.fraction, 0);
        EXPECT_EQ(down.normal, Vec3(0, 1, 0));
    }
}

TEST(Sweep, FromWithinOneSurfaceStillMeetsTheNext) {
    const Sphere sunk{{0, 1.2, 0}, 1};
    const Vec3 to{10, 1.2, 0};
    for (const double x : {5.0, 1.5}) {
        World world;
        world.add({Sphere{Vec3(0), 1}});
        world.add({Sphere{{x, -0.3, 0}, 1}});
        EXPECT_NEAR(sweepSphere(world, sunk, to).value().center.x, x - std::sqrt(1.75), 1e-12);
    }

    // Within one model, beyond a gap: a block as high as the first, and a lower one.
    for (const double drop : {0.0, 0.4}) {
        TestMesh blocks = cube(3);
        blocks.add(cube(3).placed(Placement().moved({5, -drop, 0})));
        EXPECT_NEAR(sweepSphere(blocks.collider(), sunk, to).value().center.x,
                    4 - std::sqrt(1 - std::pow(0.2 + drop, 2)), 1e-12);
    }
}

TEST(Sweep, FromWithinAFloorPassesItsSeamsAndLeavesAHill) {
    const Sphere sunk{{0, 0.7, 0.1}, 1};
    const Collider tile = flatFloor(3, 1).collider();
    const Collider hill = terrain(16, 4, [](double x, double) { return -x * x / 20; }).collider();
    const Scene tiles({{tile, Placement()},
                       {tile, Placement().moved({2.00001, 0, 0})},
                       {tile, Placement().moved({3.5, 0, 0})}});
    EXPECT_FALSE(sweepSphere(tiles, sunk, {9, 0.7, 0.3}));
    EXPECT_FALSE(sweepSphere(hill, sunk, {9, 0.7, 0.3}));
}

TEST(Sweep, GivesTheSameAnswerAtAnyScaleAndPlace) {
    const TestMesh mesh = globe(12, 0.3);
    const Collider plain = mesh.collider();
    Random random(5);
    for (const auto& [scale, away] : {std::pair(1e-9, 0.0), {1e20, 0.0}, {1.0, 5e6}}) {
        const Placement placement = Placement().scaled(scale).moved(Vec3(away));
        const Collider baked = mesh.placed(placement).collider({.quality = TreeQuality::High});
        const Shape shape = Placed(plain, placement);
        for (int trial = 0; trial < 100; ++trial) {
            const Sphere sphere{random.direction() * 3.0, std::pow(10, random.uniform(-3, 0))};
            const Vec3 to = random.inCube(0.3);
            const double fraction = sweepSphere(plain, sphere, to).value().fraction;

            const Sphere moved{placement.pointToWorld(sphere.center), sphere.radius * scale};
            const Vec3 moved_to = placement.pointToWorld(to);
            const double tolerance = 1e-12 + 1e-14 * away;
            EXPECT_NEAR(sweepSphere(baked, moved, moved_to).value().fraction, fraction, tolerance);
            EXPECT_NEAR(sweepSphere(shape, moved, moved_to).value().fraction, fraction, tolerance);
        }
    }
}

TEST(Sweep, MeetsEveryKindOfShapeWhereTheFormulaSays) {
    const TestMesh box = cube();
    const Sphere falling{{1.3, 5, 0}, 0.5};
    const auto expect_hit = [&](const Shape& shape, double distance, const Vec3& normal) {
        const SweepHit hit = sweepSphere(shape, falling, {1.3, -5, 0}).value();
        EXPECT_NEAR(hit.distance, distance, 1e-12) << "kind " << shape.index();
        EXPECT_TRUE(isNear(hit.normal, normal, 1e-12)) << "kind " << shape.index();
        EXPECT_TRUE(isNear(hit.point + 0.5 * normal, hit.center, 1e-12));
        EXPECT_FALSE(sweepSphere(shape, {hit.center, 0.5}, hit.center + Vec3(8, -6, 0)));
        EXPECT_EQ(sweepSphere(shape, {hit.center, 0.5}, Vec3(0)).value().fraction, 0);
    };
    expect_hit(Sphere{{0.4, 0, 0}, 1}, 3.8, {0.6, 0.8, 0});
    expect_hit(Capsule{{0.4, 0, -3}, {0.4, 0, 2}, 1}, 3.8, {0.6, 0.8, 0});
    expect_hit(Obb{.half_extents = Vec3(1)}, 3.6, {0.6, 0.8, 0});
    expect_hit(Placed(Hull(box.positions)), 3.6, {0.6, 0.8, 0});
    expect_hit(Triangle{Vec3(1, 1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}, 3.6, {0.6, 0.8, 0});
    expect_hit(Placed(box.collider(), Placement().scaled({1, 2, 3})), 2.6, {0.6, 0.8, 0});
}

TEST(Sweep, MeetsAHullWhereItMeetsItsSurface) {
    Random random(6);
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<Vec3> points(12);
        std::ranges::generate(points, [&] { return random.inCube(1); });
        const Hull hull(points);
        const Placement placement = randomPlacement(random, 1);
        const Shape surface = Placed(Collider(hull.vertices(), hull.triangles()), placement);

        const Sphere sphere{random.direction() * 20.0, std::pow(10, random.uniform(-3, 0))};
        const Vec3 to = random.inCube(1);
        const auto hit = sweepSphere(Placed(hull, placement), sphere, to);
        const auto expected = sweepSphere(surface, sphere, to);
        ASSERT_EQ(hit.has_value(), expected.has_value()) << "trial " << trial;
        if (hit && expected) {
            ++hits;
            EXPECT_NEAR(hit->distance, expected->distance, 1e-11);
            EXPECT_TRUE(isNear(hit->normal, expected->normal, 1e-8));
        }
    }
    EXPECT_GT(hits, 60);
}

TEST(Sweep, FromWithinASolidIsBlockedOnlyInward) {
    const Shape box = Obb{.half_extents = Vec3(1)};
    const Sphere within{{0, 0.8, 0}, 0.1};
    EXPECT_FALSE(sweepSphere(box, within, {0, 5, 0}));
    const SweepHit hit = sweepSphere(box, within, {0, -5, 0}).value();
    EXPECT_EQ(hit.fraction, 0);
    EXPECT_EQ(hit.normal, Vec3(0, 1, 0));
    EXPECT_TRUE(isRefused("sphere", [&] { sweepSphere(Sphere{{}, -1}, within, Vec3(0)); }));
}

TEST(Sweep, TwoMovingSpheresMeetAtTheRootOfTheirQuadratic) {
    const SweepHit head_on =
        sweepSpheres({{5, 0, 0}, 0.5}, {-5, 0, 0}, {{-5, 0, 0}, 0.5}, {5, 0, 0}).value();
    EXPECT_DOUBLE_EQ(head_on.fraction, 0.45);
    EXPECT_TRUE(isNear(head_on.point, Vec3(0), 1e-14));
    EXPECT_EQ(head_on.normal, Vec3(-1, 0, 0));

    Random random(7);
    int hits = 0;
    for (int trial = 0; trial < 500; ++trial) {
        const Sphere a{random.inCube(1) + Vec3(5, 0, 0), random.uniform(0.01, 1)};
        const Sphere b{random.inCube(1), random.uniform(0.01, 1)};
        const Vec3 a_to = random.inCube(1);
        const Vec3 b_to = random.inCube(1) + Vec3(2, 0, 0);

        const WideVec apart = WideVec(a.center) - WideVec(b.center);
        const WideVec motion = WideVec(a_to) - WideVec(b_to) - apart;
        const long double closing = -glm::dot(apart, motion);
        const long double excess = glm::dot(apart, apart) - std::pow(a.radius + b.radius, 2);
        const auto fraction = static_cast<double>(
            excess / (closing + std::sqrt(closing * closing - glm::dot(motion, motion) * excess)));

        const auto hit = sweepSpheres(b, b_to, a, a_to);
        ASSERT_EQ(hit.has_value(), fraction <= 1) << "trial " << trial;
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->fraction, fraction, 1e-12);
            EXPECT_TRUE(isNear(hit->point + hit->normal * a.radius, hit->center, 1e-12));
        }
    }
    EXPECT_GT(hits, 100);
}

}  // namespace
}  // namespace kouten::test
