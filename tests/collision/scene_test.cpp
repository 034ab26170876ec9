#include <algorithm>
#include <numbers>
#include <tuple>

#include "tests/collision/exact_oracle.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Brute force over the objects, each with its placement baked into its corners.
std::vector<Hit> bakedHits(const std::vector<TestMesh>& baked, const Scene& scene, const Ray& ray,
                           const QueryOptions& options) {
    std::vector<Hit> hits;
    for (std::uint32_t object = 0; object < baked.size(); ++object) {
        if ((scene.objects()[object].group & options.mask) != 0) {
            for (Hit hit : exactHits(baked[object], ray, options.cull_back_faces)) {
                hit.object = object;
                hits.push_back(hit);
            }
        }
    }
    std::sort(hits.begin(), hits.end(), [](auto& a, auto& b) { return a.distance < b.distance; });
    return hits;
}

TEST(Scene, AgreesWithBruteForceOnBakedCopies) {
    Random random(1);
    const TestMesh mesh = globe(2, 0.3);
    const Collider collider = mesh.collider();

    for (const int count : {1, 2, 40}) {
        std::vector<SceneObject> objects;
        std::vector<TestMesh> baked;
        for (int index = 0; index < count; ++index) {
            objects.push_back(
                {collider, randomPlacement(random, count > 2 ? 4 : 1), 1U << (index % 3)});
            baked.push_back(mesh.placed(objects.back().placement));
        }
        const Scene scene(objects);

        std::vector<Ray> rays;
        for (int index = 0; index < 300; ++index) {
            const Vec3 origin = random.inCube(6);
            rays.push_back({origin, (random.inCube(2) - origin) * random.uniform(0.1, 9)});
            if (index % 3 == 0) {
                rays.back().min_distance = random.uniform(0, 5);
                rays.back().max_distance = random.uniform(5, 9);
            }
        }

        for (const QueryOptions options : {QueryOptions{}, {.cull_back_faces = true, .mask = 5}}) {
            std::vector<std::vector<Hit>> expected;
            expected.reserve(rays.size());
            for (const Ray& ray : rays) {
                expected.push_back(bakedHits(baked, scene, ray, options));
            }

            onEveryInstructionSet([&] {
                std::vector<std::optional<Hit>> nearest(rays.size());
                std::vector<std::uint8_t> any(rays.size());
                std::vector<std::vector<Hit>> all(rays.size());
                getModelIntersection(scene, rays, nearest, options);
                hasIntersection(scene, rays, any, options);
                getAllIntersections(scene, rays, all, options);

                for (std::size_t i = 0; i < rays.size(); ++i) {
                    ASSERT_EQ(all[i].size(), expected[i].size()) << "ray " << i;
                    for (std::size_t k = 0; k < all[i].size(); ++k) {
                        const Hit& hit = all[i][k];
                        const Hit& baked_hit = expected[i][k];
                        ASSERT_EQ(
                            std::tie(hit.object, hit.triangle, hit.front_face),
                            std::tie(baked_hit.object, baked_hit.triangle, baked_hit.front_face));
                        ASSERT_NEAR(hit.distance, baked_hit.distance, 1e-11);
                        ASSERT_TRUE(isNear(hit.point, baked_hit.point, 1e-11));
                        ASSERT_TRUE(isNear(hit.normal, baked_hit.normal, 1e-13));
                    }
                    const auto first = all[i].empty() ? std::nullopt : std::optional(all[i][0]);
                    ASSERT_EQ(nearest[i], first);
                    ASSERT_EQ(any[i] != 0, first.has_value());
                    ASSERT_EQ(getModelIntersection(scene, rays[i], options), first);
                    ASSERT_EQ(hasIntersection(scene, rays[i], options), first.has_value());
                    ASSERT_EQ(getAllIntersections(scene, rays[i], options), all[i]);
                }
            });
        }
    }
}

TEST(Scene, EqualDistancesGoToTheLowestObject) {
    const Collider box = cube().collider();
    std::vector<SceneObject> objects;
    for (int index = 20; index > 0; --index) {
        objects.push_back({box, Placement().scaled({index, index, 1})});
    }
    const Scene scene(objects);
    const Ray ray{{0.25, 0.5, 5}, {0, 0, -1}};
    EXPECT_EQ(getModelIntersection(scene, ray)->object, 0U);
    EXPECT_EQ(getClosestPoint(scene, ray.origin)->object, 0U);

    const std::vector<Hit> hits = getAllIntersections(scene, ray);
    ASSERT_EQ(hits.size(), 40U);
    for (std::uint32_t index = 0; index < hits.size(); ++index) {
        EXPECT_EQ(hits[index].object, index % 20);
    }
}

TEST(Scene, ScalesAndQuarterTurnsKeepBordersExact) {
    const Placement placement = Placement().scaled(49).rotated({0, 0, 1}, std::numbers::pi / 2);
    const Scene scene({{cube().collider(), placement}});
    const auto hit = getModelIntersection(scene, {{49, 49, 98}, {0, 0, -49}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->distance, 49);
    EXPECT_EQ(hit->normal, Vec3(0, 0, 1));
}

TEST(Scene, ATinyObjectFarAwayIsStillHit) {
    const Collider box = cube().collider();
    const Scene scene({{box}, {box, Placement().scaled(1e-7).moved({5e6, 0, 0})}});
    for (const double length : {1.0, 1e305, 1e-305}) {
        const auto hit = getModelIntersection(scene, {{5e6, 5e-8, 1}, {0, 0, -length}});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->object, 1U);
        EXPECT_NEAR(hit->distance, 1 - 1e-7, 1e-15);
    }
}

TEST(Scene, AnEmptyOrMaskedSceneHasNoAnswers) {
    const QueryOptions options{.mask = 2};
    const std::vector<Ray> rays(20, {{0, 0, 5}, {0, 0, -1}});
    for (const Scene& scene : {Scene(std::vector<SceneObject>()), Scene({{cube().collider()}})}) {
        std::vector<std::optional<Hit>> hits(rays.size(), Hit{});
        getModelIntersection(scene, rays, hits, options);
        EXPECT_EQ(std::count(hits.begin(), hits.end(), std::nullopt), 20);
        EXPECT_FALSE(hasIntersection(scene, rays[0], options));
        EXPECT_FALSE(getClosestPoint(scene, {0, 0, 0}, options));
        EXPECT_FALSE(isInside(scene, {0, 0, 0}, options));
        EXPECT_FALSE(sweepSphere(scene, {{0, 0, 5}, 1}, {0, 0, 0}, options));
    }
}

TEST(Scene, AnObjectWithoutTrianglesAddsNothingToTheBounds) {
    const Scene scene(
        {{TestMesh().collider()}, {cube().placed(Placement().moved({9, 0, 0})).collider()}});
    EXPECT_EQ(scene.bounds().min, Vec3(8, -1, -1));
    EXPECT_EQ(getModelIntersection(scene, {{-1, 0, 0}, {1, 0, 0}})->distance, 9);
}

TEST(Scene, RefusesAnObjectBeyondTheLargestCoordinate) {
    const Collider huge = cube().placed(Placement().scaled(1e40)).collider();
    EXPECT_TRUE(isRefused("object 0", [&] { Scene({{huge, Placement().scaled(1e40)}}); }));
}

TEST(Scene, BatchesFromAnyDistanceGiveTheNearestOfTheObjectsOwnHits) {
    Random random(21);
    const std::array models{globe(6, 0.3).collider(), cube().collider()};
    std::vector<SceneObject> objects;
    for (int index = 0; index < 40; ++index) {
        objects.push_back({models[index % 2], randomPlacement(random, 4)});

        // These abut, or coincide.
        objects.push_back({models[1], Placement().moved({2 * (index % 3), 0, 0})});
    }

    std::vector<Ray> rays(1500);
    std::vector<std::optional<Hit>> expected(rays.size());
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        const Vec3 origin = random.direction() * std::pow(10, random.uniform(0, 10));
        rays[ray] = {origin, (random.inCube(4) - origin) * random.uniform(0.01, 3)};
        rays[ray].max_distance = ray % 3 == 0 ? glm::length(origin) : INFINITY;
        for (std::uint32_t object = 0; object < objects.size(); ++object) {
            const auto hit = getShapeIntersection(
                Placed(objects[object].collider, objects[object].placement), rays[ray]);
            if (hit && (!expected[ray] || hit->distance < expected[ray]->distance)) {
                expected[ray].emplace(*hit).object = object;
            }
        }
    }

    const Scene scene(objects);
    onEveryInstructionSet([&] {
        std::vector<std::optional<Hit>> hits(rays.size());
        std::vector<std::uint8_t> any(rays.size());
        getModelIntersection(scene, rays, hits);
        hasIntersection(scene, rays, any);
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            ASSERT_EQ(hits[ray], expected[ray]) << ray;
            ASSERT_EQ(any[ray] != 0, expected[ray].has_value());
            ASSERT_EQ(getModelIntersection(scene, rays[ray]), expected[ray]);
        }
    });
}

}  // namespace
}  // namespace kouten::test
