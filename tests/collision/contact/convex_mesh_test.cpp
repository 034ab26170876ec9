#include <algorithm>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

/// One of each convex kind, about the origin.
std::vector<Shape> convexKinds(Random& random) {
    std::vector<Vec3> points(12);
    std::ranges::generate(points, [&] { return random.inCube(0.5); });
    return {Sphere{points[0], 0.4},
            Obb{points[1], Placement().rotated(random.direction(), 1).linear(), {0.1, 0.3, 0.9}},
            Capsule{points[2], 3.0 * points[3], 0.2},
            Placed(Hull(points), randomPlacement(random, 0.1)),
            Triangle{points[4], 2.0 * points[5], 3.0 * points[6]}};
}

TEST(ConvexAgainstMesh, TheBvhAgreesWithBruteForce) {
    Random random(7);
    const TestMesh mesh = globe(4, 0.3);
    const Collider collider = mesh.collider();
    for (int trial = 0; trial < 30; ++trial) {
        const Placed<Collider> model(collider, randomPlacement(random, 2));
        const TestMesh world = mesh.placed(model.placement);
        for (const Shape& convex : convexKinds(random)) {
            double gap = INFINITY;
            double depth = 0;
            for (std::size_t triangle = 0; triangle < world.triangles.size(); ++triangle) {
                const Manifold pair = relate(world.corners(triangle), convex);
                gap = std::min(gap, pair.gap);
                depth = std::max(depth, pair.depth.value_or(0));
            }

            const Manifold manifold = relate(model, convex);
            EXPECT_NEAR(manifold.gap, gap, 1e-13);
            EXPECT_GE(manifold.depth.value_or(0), depth - 1e-12);
            EXPECT_LE(gapToMesh(world, manifold.point_a),
                      manifold.relation == Relation::Intersecting ? 1e-7 : 1e-12);
            EXPECT_EQ(swapped(relate(convex, model)), manifold);
            EXPECT_EQ(collides(convex, model), manifold.relation != Relation::Separate);
        }
    }
}

TEST(ConvexAgainstMesh, AClosedMeshContainsAndASolidSwallows) {
    const Collider box = cube(2).collider();
    EXPECT_TRUE(areRelated(box, Obb{.half_extents = Vec3(0.5)}, Relation::Contains));
    EXPECT_TRUE(areRelated(box, Obb{.half_extents = Vec3(1)}, Relation::Intersecting));
    EXPECT_TRUE(areRelated(box, Obb{.half_extents = Vec3(3)}, Relation::Intersecting));
    EXPECT_TRUE(areRelated(box, Obb{{2, 1, 0}, Mat3(1), Vec3(1)}, Relation::Touching));
    EXPECT_EQ(relate(Sphere{{0, 0, 0}, 1}, box).relation, Relation::Intersecting);
    EXPECT_NEAR(relate(Sphere{{0, 0.5, 0}, 0.25}, box).gap, 0.25, 1e-15);
}

TEST(ConvexAgainstMesh, AShapeAtRestHasTheFloorsNormalOverItsInnerEdges) {
    const Collider floor = sheet(8).collider();
    for (const Shape& shape :
         {Shape(Sphere{{0, 0.5, 0}, 0.5}), Shape(Capsule{{-0.5, 0.2, 0}, {0.5, 0.2, 0}, 0.2}),
          Shape(Obb{{0, 0.5, 0}, Mat3(1), Vec3(0.5)})}) {
        const Manifold manifold = relate(floor, shape);
        EXPECT_EQ(manifold.relation, Relation::Touching);
        for (const Contact& contact : manifold.contacts) {
            EXPECT_TRUE(isNear(contact.normal, {0, 1, 0}, 1e-12));
        }
    }
}

TEST(ConvexAgainstMesh, AFlatShapeCannotSlipThroughEdges) {
    const Collider floor = sheet(2).collider();
    const Collider box = cube(2).collider();
    const auto segment = [](const Vec3& from, const Vec3& to) { return Capsule{from, to, 0}; };
    EXPECT_TRUE(areRelated(floor, segment({0, -1, 0}, {0, 1, 0}), Relation::Intersecting));
    EXPECT_TRUE(areRelated(floor, segment({0, 0, 0}, {0, 1, 0}), Relation::Touching));
    EXPECT_TRUE(areRelated(box, segment({0, -2, 0}, {0, 9, 0}), Relation::Intersecting));
    EXPECT_TRUE(areRelated(box, segment({0, 1, -2}, {0, 1, 9}), Relation::Touching));
    EXPECT_TRUE(areRelated(floor, Triangle{Vec3(0, -1, 0), Vec3(-1, 1, 0), Vec3(1, 1, 0)},
                           Relation::Intersecting));
    EXPECT_TRUE(areRelated(floor, Triangle{Vec3(0, 0, 0), Vec3(3, 0, 0), Vec3(0, 0, 3)},
                           Relation::Touching));
}

TEST(ConvexAgainstMesh, AFlatShapeInTheWallBetweenTwoSolidsIntersects) {
    TestMesh blocks = cube();
    blocks.add(cube().placed(at({2, 0, 0})));
    const Placed solid(blocks.collider());
    EXPECT_EQ(relate(solid, Sphere{{1, 0, 0}, 0}).relation, Relation::Intersecting);
    EXPECT_NEAR(relate(solid, Sphere{{1, 0.25, 0}, 0}).depth.value_or(0), 0.75, 0.01);
    EXPECT_EQ(relate(solid, Triangle{{{1, 0, 0}, {1, 0.5, 0}, {1, 0, 0.5}}}).relation,
              Relation::Intersecting);
    EXPECT_EQ(relate(solid, Sphere{{1, 1, 0}, 0}).relation, Relation::Touching);
    EXPECT_EQ(relate(solid, Sphere{{3, 0, 0}, 0}).relation, Relation::Touching);
}

TEST(ConvexAgainstMesh, AFlatShapeThatRunsFromAStepIntoTheRiserIntersects) {
    TestMesh bent;
    const std::array outline{Vec2(0, 0), Vec2(4, 0), Vec2(4, 2),
                             Vec2(3, 2), Vec2(3, 1), Vec2(0, 1)};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& from = outline[i];
        const Vec2& to = outline[(i + 1) % outline.size()];
        bent.add({Vec3(from, -1), Vec3(to, -1), Vec3(to, 1)});
        bent.add({Vec3(from, -1), Vec3(to, 1), Vec3(from, 1)});
        bent.add({Vec3(3.5, 0.5, 1), Vec3(from, 1), Vec3(to, 1)});
        bent.add({Vec3(3.5, 0.5, -1), Vec3(to, -1), Vec3(from, -1)});
    }
    const auto reaching_to = [](double x) {
        return Triangle{Vec3(1, 1, -0.5), Vec3(1, 1, 0.5), Vec3(x, 1, 0)};
    };
    EXPECT_TRUE(areRelated(bent.collider(), reaching_to(3), Relation::Touching));
    EXPECT_TRUE(areRelated(bent.collider(), reaching_to(3.2), Relation::Intersecting));
    EXPECT_TRUE(areRelated(bent.collider(), reaching_to(4), Relation::Intersecting));
}

}  // namespace
}  // namespace kouten::test
