#include <algorithm>
#include <cmath>

#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/predicates.h"
#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(ClosestPoint, FindsFacesEdgesAndCorners) {
    const Collider box = cube().collider();
    EXPECT_EQ(getClosestPoint(box, {0.5, 3, 0.25}),
              (ClosestPoint{2, {0.5, 1, 0.25}, {0, 1, 0}, 0, 5}));
    EXPECT_EQ(getClosestPoint(box, {4, 5, 0.25}), (ClosestPoint{5, {1, 1, 0.25}, {1, 0, 0}, 0, 0}));
    EXPECT_EQ(getClosestPoint(box, {2, 3, 3}), (ClosestPoint{3, {1, 1, 1}, {1, 0, 0}, 0, 0}));
    EXPECT_EQ(getClosestPoint(box, {0, 0, 0})->triangle, 0U);
    EXPECT_TRUE(isRefused("finite", [&] { getClosestPoint(box, {NAN, 0, 0}); }));
}

TEST(ClosestPoint, AgreesWithBruteForceAtAnyScaleAndPlace) {
    Random random(1);
    TestMesh shape = soup(random, 200);
    shape.add(globe(4, 0.3));
    for (const auto& [scale, offset] : {std::pair{1.0, 0.0}, {1e-7, 0.0}, {1e7, 0.0}, {1.0, 1e7}}) {
        const TestMesh mesh = shape.placed(Placement().scaled(scale).moved(Vec3(offset)));
        const Collider collider = mesh.collider({.quality = TreeQuality::High});
        for (int trial = 0; trial < 200; ++trial) {
            const Vec3 point = offset + random.inCube(scale * (trial % 4 == 0 ? 100 : 1.2));
            const auto closest = getClosestPoint(collider, point);
            const double tolerance = 1e-13 * scale + 4e-16 * offset;
            ASSERT_NEAR(closest->distance, distanceToMesh(mesh, point), 1e-13 * scale);
            ASSERT_NEAR(glm::distance(closest->point, point), closest->distance, tolerance);
            ASSERT_NEAR(distanceToTriangle(mesh.corners(closest->triangle), closest->point), 0,
                        tolerance);
        }
    }
}

TEST(ClosestPoint, IsMeasuredInTheWorldForStretchedObjects) {
    Random random(2);
    const TestMesh mesh = globe(4, 0.3);
    std::vector<SceneObject> objects;
    std::vector<TestMesh> baked;
    for (int index = 0; index < 12; ++index) {
        objects.push_back({mesh.collider(), randomPlacement(random, 4)});
        baked.push_back(mesh.placed(objects.back().placement));
    }
    const Scene scene(objects);

    std::vector<Vec3> points(300);
    std::generate(points.begin(), points.end(), [&] { return random.inCube(5); });
    std::vector<std::optional<ClosestPoint>> closest(points.size());
    std::vector<double> signed_distances(points.size());
    std::vector<std::uint8_t> inside(points.size());
    getClosestPoint(scene, points, closest);
    getSignedDistance(scene, points, signed_distances);
    isInside(scene, points, inside);

    for (std::size_t i = 0; i < points.size(); ++i) {
        double least = INFINITY;
        bool is_within = false;
        for (const TestMesh& object : baked) {
            least = std::min(least, distanceToMesh(object, points[i]));
            is_within = is_within || windingNumberOf(object, points[i]) > 0.5;
        }
        ASSERT_EQ(closest[i], getClosestPoint(scene, points[i]));
        ASSERT_NEAR(signed_distances[i], is_within ? -least : least, 1e-13);
        ASSERT_EQ(inside[i] != 0, is_within);

        const auto [a, b, c] = baked[closest[i]->object].corners(closest[i]->triangle);
        ASSERT_TRUE(isNear(closest[i]->normal, glm::normalize(glm::cross(b - a, c - a)), 1e-12));
    }
}

TEST(Inside, FollowsTheWindingNumberOfOpenAndOverlappingShellsWhereThatIsClear) {
    Random random(3);
    TestMesh mesh;
    const TestMesh shell = globe(10, 0.3);
    for (std::size_t triangle = 0; triangle < shell.triangles.size(); ++triangle) {
        if (shell.corners(triangle)[0].y < 0.4 && random.integer(0, 9) > 0) {
            mesh.add(shell.corners(triangle));
        }
    }
    mesh.add(cube(3).placed(Placement().scaled(0.4).moved({0.7, 0, 0})));

    for (const TreeQuality quality : {TreeQuality::Standard, TreeQuality::High}) {
        const Placement placement = randomPlacement(random, 3);
        const Scene scene({{mesh.collider({.quality = quality}), placement}});
        const TestMesh baked = mesh.placed(placement);
        int inside = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const Vec3 point = placement.pointToWorld(random.inCube(1));
            const double winding = windingNumberOf(baked, point);
            if (winding < 0.2 || winding > 0.7) {
                ASSERT_EQ(isInside(scene, point), winding > 0.5) << winding;
                inside += winding > 0.5 ? 1 : 0;
            }
        }
        EXPECT_GT(inside, 50);
    }
}

TEST(Inside, ChangesExactlyAtTheSurface) {
    TestMesh open = cube(8);
    open.triangles.pop_back();
    for (const Collider& box : {cube(8).collider(), open.collider()}) {
        for (const Vec3& point :
             {Vec3(0.3, 1, 0.1), Vec3(0.25, 1, 0.5), Vec3(1, 1, 0.1), Vec3(1, 1, 1)}) {
            EXPECT_FALSE(isInside(box, point)) << point;
            EXPECT_EQ(getSignedDistance(box, point), 0);
            EXPECT_TRUE(isInside(box, point * (1 - 0x1p-52))) << point;
            EXPECT_FALSE(isInside(box, point * (1 + 0x1p-52))) << point;
        }
    }
}

TEST(Inside, ManyOverlappingShellsDoNotAddUpErrors) {
    TestMesh closed = cube().placed(Placement().scaled(0.1).moved({3, 3, 3}));
    for (int shell = 0; shell < 100; ++shell) {
        closed.add(cube(2).placed(Placement().scaled(1 - shell * 1e-3)));
    }
    TestMesh open = closed;
    open.triangles.erase(open.triangles.begin());

    Random random(4);
    for (const Collider& collider : {closed.collider(), open.collider()}) {
        for (int trial = 0; trial < 300; ++trial) {
            const Vec3 point = random.inCube(1.9) + 0.95;
            ASSERT_EQ(isInside(collider, point), std::max({point.x, point.y, point.z}) < 1)
                << point;
        }
    }
}

TEST(Inside, IsExactBesideTheLongEdgesOfAClosedModel) {
    const Collider rod = cube().placed(Placement().scaled({1, 1e-7, 1e-7})).collider();
    Random random(5);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 on_face(random.uniform(-1, 1), random.uniform(-1e-7, 1e-7), 1e-7);
        ASSERT_TRUE(isInside(rod, on_face - Vec3(0, 0, 1e-22)));
        ASSERT_FALSE(isInside(rod, on_face));
    }
}

TEST(Inside, ACavityIsOutside) {
    TestMesh hollow = cube(2);
    TestMesh cavity = globe(4).placed(Placement().scaled(0.5));
    for (TriangleIndices& triangle : cavity.triangles) {
        std::swap(triangle[1], triangle[2]);
    }
    hollow.add(cavity);
    EXPECT_FALSE(isInside(hollow.collider(), {0.1, 0, 0}));
    EXPECT_TRUE(isInside(hollow.collider(), {0.7, 0, 0}));
}

TEST(ClosestPoint, LooksNoFartherThanItIsTold) {
    const Collider box = cube(4).collider();
    const Scene scene({{box, Placement().moved({0, -1, 0})}});
    EXPECT_EQ(getClosestPoint(box, {0.1, 3, 0.2}, {.max_closest_distance = 2}),
              getClosestPoint(box, {0.1, 3, 0.2}));
    EXPECT_FALSE(getClosestPoint(box, {0.1, 3, 0.2}, {.max_closest_distance = 1.999}));
    EXPECT_TRUE(getClosestPoint(scene, {0.1, 3, 0.2}, {.max_closest_distance = 3}));
    EXPECT_FALSE(getClosestPoint(scene, {0.1, 3, 0.2}, {.max_closest_distance = 2.999}));
    EXPECT_EQ(getSignedDistance(box, {0, 0, 0}, {.max_closest_distance = 0.5}), -INFINITY);
    EXPECT_EQ(getSignedDistance(box, {0, 3, 0}, {.max_closest_distance = 0.5}), INFINITY);
    EXPECT_TRUE(isRefused("negative", [&] {
        getClosestPoint(box, {0, 0, 0}, {.max_closest_distance = -1});
    }));
}

TEST(ClosestPoint, IsFoundOnEveryKindOfShape) {
    const Placement lifted = Placement().moved({0, 1, 0});
    const Triangle top{{{-1, 2, 1}, {1, 2, 1}, {0, 2, -1}}};
    for (const Shape& shape :
         {Shape(Sphere{{0, 1, 0}, 1}), Shape(Obb{{0, 1, 0}, Mat3(1), Vec3(1)}),
          Shape(Capsule{{-1, 1, 0}, {1, 1, 0}, 1}), Shape(Placed(Hull(cube().positions), lifted)),
          Shape(Placed(cube().collider(), lifted)), Shape(top)}) {
        SCOPED_TRACE(shape.index());
        for (const double height : {1.75, 5.0}) {
            const ClosestPoint closest = getClosestPointOnShape(shape, {0, height, 0}).value();
            EXPECT_NEAR(closest.distance, std::abs(height - 2), 1e-14);
            EXPECT_TRUE(isNear(closest.point, {0, 2, 0}, 1e-14));
            EXPECT_EQ(isInsideShape(shape, {0, height, 0}),
                      height < 2 && !std::holds_alternative<Triangle>(shape));
        }
    }
}

/// The float filter must lose no triangle, for points on the surface, near it and far from it.
void expectTheFilterToLoseNothing(const TestMesh& mesh, const Placement& placement, double size,
                                  Random& random) {
    const TestMesh baked = mesh.placed(placement);
    std::vector<Vec3> points;
    for (int trial = 0; trial < 240; ++trial) {
        const auto [a, b, c] =
            baked.corners(random.integer(0, static_cast<int>(mesh.triangles.size()) - 1));
        const Vec3 on_surface = std::array{a, (a + b) / 2.0, (a + b + c) / 3.0}[trial % 3];
        const double height = trial % 8 == 0 ? 0 : size * std::pow(10, random.uniform(-9, 5));
        points.push_back(on_surface + random.direction() * height);
    }

    std::vector<std::pair<double, std::uint32_t>> expected(points.size(), {INFINITY, 0});
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Triangle corners = baked.corners(triangle);
        for (std::size_t i = 0; i < points.size() && hasArea(mesh.corners(triangle)); ++i) {
            expected[i] = std::min(
                expected[i], {detail::nearestOnTriangle(corners, points[i]).distance, triangle});
        }
    }

    const Scene scene({{mesh.collider(), placement}});
    onEveryInstructionSet([&] {
        std::vector<std::optional<ClosestPoint>> closest(points.size());
        getClosestPoint(scene, points, closest);
        for (std::size_t i = 0; i < points.size(); ++i) {
            ASSERT_EQ(std::pair(closest[i].value().distance, closest[i].value().triangle),
                      expected[i])
                << i;
            ASSERT_EQ(
                getClosestPoint(scene, points[i], {.max_closest_distance = expected[i].first}),
                closest[i]);
        }
    });
}

TEST(ClosestPoint, HasTheBitsOfTryingEveryTriangleOnEveryInstructionSet) {
    Random random(7);
    for (const TestMesh& mesh :
         {soup(random, 400), globe(8), cube(6), tiltedCylinders(random, 3, 200)}) {
        expectTheFilterToLoseNothing(mesh, {}, 1, random);
        expectTheFilterToLoseNothing(mesh.placed(Placement().scaled(1e-6).moved({3, 2, 1})), {},
                                     1e-6, random);
        expectTheFilterToLoseNothing(
            mesh, randomTurn(random).scaled({40, 40.1, 40}).moved(Vec3(5e6)), 40, random);
    }
}

TEST(ClosestPoint, AThousandTiesGoToTheLowestTriangle) {
    TestMesh copies;
    for (int copy = 0; copy < 1000; ++copy) {
        copies.add(Triangle{{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}});
    }
    EXPECT_EQ(getClosestPoint(copies.collider(), {0.2, 0.1, 3}).value().triangle, 0);
}

}  // namespace
}  // namespace kouten::test
