#include <cmath>
#include <cstring>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Room for every column.
struct HitTable {
    explicit HitTable(std::size_t rows)
        : hit(rows, 7),
          front_face(rows, 7),
          distance(rows),
          u(rows),
          v(rows),
          point(rows),
          normal(rows),
          object(rows),
          triangle(rows) {}

    HitColumns columns() {
        return {hit, distance, point, normal, u, v, object, triangle, front_face};
    }

    void expectRow(std::size_t row, const std::optional<Hit>& expected) const {
        ASSERT_EQ(hit[row], expected ? 1 : 0);
        if (expected) {
            EXPECT_EQ((Hit{distance[row], point[row], normal[row], u[row], v[row], object[row],
                           triangle[row], front_face[row] != 0}),
                      *expected);
            return;
        }
        EXPECT_EQ(distance[row], std::numeric_limits<double>::infinity());
        EXPECT_TRUE(std::isnan(point[row].x) && std::isnan(normal[row].z) && std::isnan(u[row]));
        EXPECT_EQ(std::tuple(object[row], triangle[row], front_face[row]),
                  std::tuple(kNoObject, kNoTriangle, 0));
    }

    std::vector<std::uint8_t> hit, front_face;
    std::vector<double> distance, u, v;
    std::vector<Vec3> point, normal;
    std::vector<std::uint32_t> object, triangle;
};

Scene twoGlobes() {
    const Collider ball = globe(8, 0.2).collider();
    return Scene({{ball}, {ball, Placement().scaled({1, 2, 1}).moved({1.5, 0, 0})}});
}

TEST(RayColumns, HoldTheBitsOfSingleHits) {
    const Scene scene = twoGlobes();
    Random random(1);
    std::vector<Vec3> origins(5000);
    std::vector<Vec3> directions(origins.size());
    std::vector<double> reaches(origins.size());
    for (std::size_t ray = 0; ray < origins.size(); ++ray) {
        origins[ray] = random.inCube(2);
        directions[ray] = random.direction();
        reaches[ray] = random.uniform(0.1, 3);
    }
    const std::array least{0.1};
    const RayColumns rays{origins, directions, least, reaches};

    HitTable table(origins.size());
    std::vector<std::uint8_t> only_hit(origins.size(), 7);
    std::vector<double> only_distance(origins.size());
    getModelIntersection(scene, rays, table.columns());
    getModelIntersection(scene, rays, {.hit = only_hit});
    getModelIntersection(scene, rays, {.distance = only_distance});
    for (std::size_t ray = 0; ray < origins.size(); ++ray) {
        table.expectRow(
            ray, getModelIntersection(scene, {origins[ray], directions[ray], 0.1, reaches[ray]}));
    }
    EXPECT_EQ(only_hit, table.hit);
    EXPECT_EQ(only_distance, table.distance);
}

TEST(RayColumns, OneOriginOrDirectionServesAllRays) {
    const Collider box = cube().collider();
    const std::vector<Vec3> above{{0, 3, 0}, {0, 5, 0}, {2, 5, 0}};
    const std::vector<Vec3> down{{0, -1, 0}};
    std::vector<double> distances(3);
    getModelIntersection(box, RayColumns{above, down}, {.distance = distances});
    EXPECT_EQ(distances, (std::vector<double>{2, 4, std::numeric_limits<double>::infinity()}));

    getModelIntersection(box, RayColumns{down, above}, {.distance = distances});
    EXPECT_EQ(distances, (std::vector<double>{0, 0, 0}));
    EXPECT_EQ((RayColumns{down, {}}).size(), 0);
}

TEST(RayColumns, ACameraAndALidarFillThemRowByRow) {
    const Scene scene = twoGlobes();
    const Viewpoint viewpoint{.from = {0, 1, 5}, .at = {0, 0, 0}};
    for (const RayGrid& grid :
         {RayGrid(PinholeCamera{viewpoint, 0.6, 75, 43}), RayGrid(Lidar{viewpoint, 11, 300})}) {
        HitTable table(grid.size());
        getModelIntersection(scene, grid, table.columns());
        for (int pixel = 0; pixel < static_cast<int>(grid.size()); ++pixel) {
            table.expectRow(pixel, getModelIntersection(scene, grid.ray(pixel % grid.width(),
                                                                        pixel / grid.width())));
        }
    }
}

TEST(RayColumns, ArraysThatDoNotFitAreRefused) {
    const Collider box = cube().collider();
    const std::vector<Vec3> three{{0, 0, 1}, {0, 1, 0}, {0, 0, 0}};
    const std::vector<Vec3> two(2, Vec3(1));
    std::vector<double> room(3);
    const auto cast = [&](const RayColumns& rays) {
        return [&, rays] { getModelIntersection(box, rays, {.distance = room}); };
    };
    EXPECT_TRUE(isRefused("as many directions", cast({three, two})));
    EXPECT_TRUE(isRefused("as many max_distances", cast({two, two, {}, room})));
    EXPECT_TRUE(isRefused("room for 3", cast({two, two})));
    EXPECT_TRUE(isRefused("ray 2: its direction", cast({three, three})));
}

}  // namespace
}  // namespace kouten::test
