#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

TEST(RayGrid, CameraRaysPassThroughPixelCentresFromTheTopLeft) {
    const RayGrid grid(PinholeCamera{{.from = {0, 0, 5}, .at = {0, 0, 0}}, kQuarterTurn, 4, 2});
    EXPECT_EQ(grid.ray(0, 0).origin, Vec3(0, 0, 5));
    EXPECT_TRUE(isNear(grid.ray(0, 0).direction, {-1.5, 0.5, -1}, 1e-15));
    EXPECT_TRUE(isNear(grid.ray(2, 1).direction, {0.5, -0.5, -1}, 1e-15));
    EXPECT_EQ(grid.band(1, 1).ray(2, 0).direction, grid.ray(2, 1).direction);
}

TEST(RayGrid, LidarRowsRunFromHighToLowAndColumnsGoRound) {
    const RayGrid grid(Lidar{{}, 3, 5, -0.2, 0.6});
    const double azimuth = 2 * std::numbers::pi / 5;
    EXPECT_TRUE(isNear(grid.ray(2, 0).direction, {0, std::sin(0.6), -std::cos(0.6)}, 1e-15));
    EXPECT_TRUE(isNear(
        grid.ray(3, 2).direction,
        {std::cos(0.2) * std::sin(azimuth), -std::sin(0.2), -std::cos(0.2) * std::cos(azimuth)},
        1e-15));
}

TEST(RayGrid, LookingStraightDownWorks) {
    const RayGrid y_up(PinholeCamera{{.from = {0, 9, 0}, .at = {0, 0, 0}}});
    EXPECT_EQ(y_up.right(), Vec3(1, 0, 0));
    EXPECT_EQ(y_up.up(), Vec3(0, 0, -1));

    const RayGrid z_up(PinholeCamera{{.from = {0, 0, 9}, .at = {0, 0, 0}, .up = {0, 0, 1}}});
    EXPECT_EQ(z_up.right(), Vec3(1, 0, 0));
    EXPECT_EQ(z_up.up(), Vec3(0, 1, 0));
}

TEST(RayGrid, ImpossibleDevicesAreRefused) {
    EXPECT_TRUE(isRefused("width", [] { RayGrid(PinholeCamera{.width = 0}); }));
    EXPECT_TRUE(
        isRefused("field of view", [] { RayGrid(PinholeCamera{.fov_y = std::numbers::pi}); }));
    EXPECT_TRUE(isRefused("equals", [] { RayGrid(PinholeCamera{{.at = {0, 0, 0}}}); }));
    EXPECT_TRUE(isRefused("'up'", [] { RayGrid(PinholeCamera{{.up = {0, 0, 0}}}); }));
    EXPECT_TRUE(isRefused("range", [] { RayGrid(Lidar{{.max_distance = -1}}); }));
    EXPECT_TRUE(isRefused("channels", [] { RayGrid(Lidar{.channels = -1}); }));
    EXPECT_TRUE(isRefused("elevations", [] { RayGrid(Lidar{.lowest_elevation = 1}); }));
    EXPECT_TRUE(isRefused("band", [] { RayGrid(Lidar{}).band(60, 5); }));
}

void expectGridMatchesSingleRays(TargetView target, const RayGrid& grid,
                                 const QueryOptions& options) {
    std::vector<std::optional<Hit>> expected;
    for (int row = 0; row < grid.height(); ++row) {
        for (int column = 0; column < grid.width(); ++column) {
            expected.push_back(getModelIntersection(target, grid.ray(column, row), options));
        }
    }
    EXPECT_LT(std::count(expected.begin(), expected.end(), std::nullopt), std::ssize(expected));

    onEveryInstructionSet([&] {
        std::vector<std::optional<Hit>> hits(grid.size(), Hit{});
        getModelIntersection(target, grid, hits, options);
        EXPECT_TRUE(hits == expected);

        std::vector<double> distances(grid.size());
        getModelIntersection(target, grid, {.distance = distances}, options);
        EXPECT_TRUE(std::ranges::equal(distances, expected, {}, {}, [](const auto& hit) {
            return hit.value_or(Hit{.distance = INFINITY}).distance;
        }));
    });
}

TEST(RayGrid, GivesTheHitsOfItsSingleRays) {
    Random random(1);
    TestMesh mesh = globe(12, 0.3);
    mesh.add(soup(random, 100));
    mesh.add(cube(2).placed(Placement().scaled({3, 0.1, 3})));
    const Collider standard = mesh.collider();
    const Collider high = mesh.collider({.quality = TreeQuality::High});
    const Scene scene({{standard, randomPlacement(random, 1)}, {high, randomPlacement(random, 1)}});

    for (const Target& target : {Target(standard), Target(high), Target(scene)}) {
        for (const double distance : {0.5, 4.0, 3000.0, 1e6}) {
            const Viewpoint viewpoint{.from = random.direction() * distance, .at = Vec3(0)};
            const QueryOptions options{.cull_back_faces = distance == 4,
                                       .threads = random.integer(0, 2)};
            expectGridMatchesSingleRays(
                target, RayGrid(PinholeCamera{viewpoint, std::min(0.9, 3 / distance), 77, 59}),
                options);
        }
        const Viewpoint ranged{.from = {0.2, 0.4, 0}, .min_distance = 0.3, .max_distance = 1};
        expectGridMatchesSingleRays(target, RayGrid(Lidar{ranged, 16, 400, -0.2, 0.1}), {});
    }
}

TEST(RayGrid, PixelsOnEdgesAndCornersAreAllHit) {
    const RayGrid grid(PinholeCamera{
        {.from = {0, 0, 9}, .at = {0, 0, 0}}, 2 * std::atan(1.0 / 8 * 65 / 64), 65, 65});
    expectGridMatchesSingleRays(cube(8).collider(), grid, {});
}

TEST(RayGrid, PacketsInACrowdedSceneGiveTheHitsOfSingleRays) {
    Random random(2);
    const std::array models{globe(20, 0.3).collider(), cube(2).collider(),
                            tiltedCylinders(random, 2, 100).collider()};
    std::vector<SceneObject> objects;
    for (std::uint32_t index = 0; index < 60; ++index) {
        objects.push_back({models[index % 3], randomPlacement(random, 5), 1U << (index % 2)});
    }

    // Twins tie everywhere, and an object without a placement takes another path.
    objects.push_back(objects[1]);
    objects.push_back({models[0]});
    const Scene scene(objects);
    for (const double distance : {3.0, 20.0, 1e4}) {
        const Viewpoint viewpoint{
            .from = random.direction() * distance, .at = Vec3(0), .min_distance = distance / 4};
        expectGridMatchesSingleRays(
            scene, RayGrid(PinholeCamera{viewpoint, std::min(0.7, 12 / distance), 90, 70}),
            {.mask = distance == 20 ? 2 : kAllGroups});
    }
}

}  // namespace
}  // namespace kouten::test
