// Rays that start on a surface. On a convex solid the answer is known: one that leaves outward hits
// nothing, and one that goes inward hits the far side from behind.

#include <algorithm>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// `target` has one convex solid round `center`, as its last object, and nothing else near it.
void expectSpawnedRaysToLeave(TargetView target, const Vec3& center, double size, Random& random) {
    std::vector<Ray> rays;
    std::vector<bool> go_inward;
    while (rays.size() < 600) {
        const Vec3 outward = random.direction();
        const std::optional<Hit> start =
            getModelIntersection(target, {center + outward * (20 * size), -outward});
        ASSERT_TRUE(start);
        const Vec3 direction = random.direction();
        if (std::abs(glm::dot(direction, start->normal)) > 1e-3) {
            rays.push_back(spawnRay(*start, direction));
            go_inward.push_back(glm::dot(direction, start->normal) < 0);
        }
    }

    std::vector<std::optional<Hit>> hits(rays.size());
    std::vector<std::uint8_t> blocked(rays.size());
    getModelIntersection(target, rays, hits);
    hasIntersection(target, rays, blocked);
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        ASSERT_EQ(hits[ray].has_value(), go_inward[ray]) << ray;
        ASSERT_EQ(blocked[ray] != 0, go_inward[ray]);
        ASSERT_EQ(getModelIntersection(target, rays[ray]), hits[ray]);
        ASSERT_EQ(getAllIntersections(target, rays[ray]).empty(), !go_inward[ray]);
        if (hits[ray]) {
            ASSERT_GT(hits[ray]->distance, 1e-7 * size);
            ASSERT_EQ(getAllIntersections(target, rays[ray]).front(), *hits[ray]);
        }
    }
}

TEST(RaySource, RaysLeaveAModelWhereverItStandsAndThoughItsFacesAreDoubled) {
    onEveryInstructionSet([] {
        Random random(1);
        TestMesh doubled = cube(3).placed(randomTurn(random));
        doubled.add(TestMesh(doubled));
        const Collider collider = doubled.collider();
        expectSpawnedRaysToLeave(collider, Vec3(0), 1, random);

        for (const double size : {1e-7, 1.0, 300.0}) {
            const Vec3 center = Vec3(5e4, -2e4, 1e3) * size;
            const Scene scene({{collider, Placement().scaled(size * 1e-9)},
                               {collider, randomTurn(random).scaled(size).moved(center)}});
            expectSpawnedRaysToLeave(scene, center, size, random);
        }
    });
}

TEST(RaySource, RaysLeaveConvexShapes) {
    Random random(2);
    for (const Shape& shape :
         {Shape(Sphere{.radius = 1}), Shape(Capsule{{0, -1, 0}, {0, 1, 0}, 0.5}),
          Shape(Obb{.half_extents = {1, 2, 0.5}}), Shape(Placed(Hull(globe(3).positions)))}) {
        const Vec3 center(30, 2, -7);
        World world;
        world.add({Sphere{{1e9, 0, 0}, 1e-3}});
        world.add({shape, randomTurn(random).moved(center)});
        expectSpawnedRaysToLeave(world, center, 1, random);
    }
}

TEST(RaySource, ARayFromAnEdgeOrACornerIgnoresTheNeighbours) {
    const Collider box = cube().collider();
    for (const Vec3& above : {Vec3(0, 3, 0), Vec3(1, 3, 0), Vec3(1, 3, 1)}) {
        const Hit start = getModelIntersection(box, {above, {0, -1, 0}}).value();
        EXPECT_TRUE(hasIntersection(box, {start.point, {0.1, 1, 0.2}}));
        EXPECT_FALSE(hasIntersection(box, spawnRay(start, {0.1, 1, 0.2})));
    }
}

TEST(RaySource, WhatLiesAHairAwayOrBelongsToAnotherObjectIsStillHit) {
    const Triangle floor{{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}}};
    TestMesh layers;
    layers.add(floor);
    layers.add(TestMesh(layers).placed(Placement().moved({0, 1e-12, 0})));

    // The origin is well under its triangle, as one that was stored in float may be.
    const Ray up{.origin = {0, -1e-7, 0}, .direction = {0, 1, 0}, .source_triangle = 0};
    const Collider collider = layers.collider();
    EXPECT_EQ(getModelIntersection(collider, up).value().triangle, 1);
    EXPECT_FALSE(getPolygonIntersection(floor, up));

    const Hit other = getModelIntersection(Scene({{collider}, {collider}}), up).value();
    EXPECT_EQ(std::pair(other.object, other.triangle), std::pair(1U, 0U));
}

TEST(RaySource, ANarrowFanOfRaysFromOnePointIgnoresItToo) {
    const Collider box = cube().collider();
    const Hit top = getModelIntersection(box, {{0.3, 3, 0.1}, {0, -1, 0}}).value();
    Random random(3);
    std::vector<Ray> rays(128);
    for (Ray& ray : rays) {
        ray = spawnRay(top, Vec3(0, 1, 0) + random.inCube(0.01));
        ray.origin.y -= 0.01;
    }
    std::vector<std::optional<Hit>> hits(rays.size());
    getModelIntersection(box, rays, hits);
    EXPECT_EQ(std::ranges::count(hits, std::optional<Hit>()), 128);
}

}  // namespace
}  // namespace kouten::test
