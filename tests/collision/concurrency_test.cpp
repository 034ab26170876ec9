// CI also runs this file under ThreadSanitizer. It uses plain threads and keeps oneTBB out, as the
// sanitizer cannot see the synchronisation inside a library that was built without it.

#include <algorithm>
#include <thread>
#include <tuple>

#include <gtest/gtest.h>

#include "tests/collision/test_meshes.h"

namespace kouten::test {
namespace {

auto askEverything(TargetView scene) {
    constexpr QueryOptions kOneThread{.threads = 1};
    Random random(1);
    std::vector<Ray> rays(500);
    std::vector<Vec3> points(100);
    std::generate(rays.begin(), rays.end(), [&] {
        return Ray{random.inCube(2), random.direction()};
    });
    std::generate(points.begin(), points.end(), [&] { return random.inCube(1); });
    const RayGrid camera(PinholeCamera{{.from = {0, 0, 5}}, 0.5, 48, 48});

    std::vector<double> distances(points.size());
    std::vector<std::optional<Hit>> nearest(rays.size());
    std::vector<std::optional<Hit>> picture(camera.size());
    std::vector<std::vector<Hit>> all(rays.size());
    getSignedDistance(scene, points, distances, kOneThread);
    getModelIntersection(scene, rays, nearest, kOneThread);
    getModelIntersection(scene, camera, picture, kOneThread);
    getAllIntersections(scene, rays, all, kOneThread);
    return std::tuple(distances, nearest, picture, all, hasIntersection(scene, rays[0]),
                      sweepSphere(scene, {{0, 9, 0}, 0.5}, {0, 0, 0}).value().fraction,
                      getCollidingObjects(scene, Sphere{{1, 0, 0}, 0.5}));
}

void expectThreadsToAgree(TargetView shared, TargetView twin) {
    std::vector<decltype(askEverything(shared))> answers(4);
    {
        std::vector<std::jthread> threads;
        threads.reserve(answers.size());
        for (auto& answer : answers) {
            threads.emplace_back([&] { answer = askEverything(shared); });
        }
    }

    const auto expected = askEverything(twin);
    for (const auto& answer : answers) {
        EXPECT_TRUE(answer == expected);
    }
}

TEST(Concurrency, ManyThreadsQueryOneSceneFromItsFirstUse) {
    const auto fresh_scene = [] {
        TestMesh open = globe(12, 0.3);
        open.triangles.pop_back();
        const Collider collider = open.collider({.threads = 1});
        return Scene({{collider}, {collider, Placement().scaled({1, 2, 1}).moved({1, 0, 0})}});
    };

    expectThreadsToAgree(fresh_scene(), fresh_scene());
}

TEST(Concurrency, ManyThreadsQueryAWorldThatHasJustChanged) {
    std::array<World, 2> worlds;
    for (World& world : worlds) {
        world.add({Placed(globe(6, 0.3).collider({.threads = 1}))});
        world.add({Placed(Hull(cube().positions)), Placement().scaled(0.3).moved({1, 1, 0})});
    }

    // The first round builds the tree over the objects, and the later ones edit it.
    Random random(2);
    for (const int added : {100, 10, 10}) {
        for (int ball = 0; ball < added; ++ball) {
            const Placement placement = Placement().moved(random.inCube(3));
            for (World& world : worlds) {
                world.add({Sphere{.radius = 0.2}, placement});
                world.move(world.idAt(1), placement);
            }
        }
        expectThreadsToAgree(worlds[0], worlds[1]);
    }
}

}  // namespace
}  // namespace kouten::test
