// CI also runs this file under ThreadSanitizer. It uses plain threads and keeps oneTBB out, as the
// sanitizer cannot see the synchronisation inside a library that was built without it.

#include <thread>
#include <tuple>

#include <gtest/gtest.h>

#include "tests/collision/test_meshes.h"

namespace kouten::test {
namespace {

auto askEverything(const Scene& scene) {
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
                      sweepSphere(scene, {{0, 9, 0}, 0.5}, {0, 0, 0}).value().fraction);
}

TEST(Concurrency, ManyThreadsQueryOneSceneFromItsFirstUse) {
    const auto fresh_scene = [] {
        TestMesh open = globe(12, 0.3);
        open.triangles.pop_back();
        const Collider collider = open.collider({.threads = 1});
        return Scene({{collider}, {collider, Placement().scaled({1, 2, 1}).moved({1, 0, 0})}});
    };

    const Scene shared = fresh_scene();
    std::vector<decltype(askEverything(shared))> answers(4);
    {
        std::vector<std::jthread> threads;
        threads.reserve(answers.size());
        for (auto& answer : answers) {
            threads.emplace_back([&] { answer = askEverything(shared); });
        }
    }

    const auto expected = askEverything(fresh_scene());
    for (const auto& answer : answers) {
        EXPECT_TRUE(answer == expected);
    }
}

}  // namespace
}  // namespace kouten::test
