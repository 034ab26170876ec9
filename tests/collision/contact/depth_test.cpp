// The depth of an overlap with a mesh, against that of convex shapes and against formulas.

#include <algorithm>
#include <numbers>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

TestMesh block(const Vec3& low, const Vec3& high, int cells = 1) {
    return cube(cells).placed(Placement().scaled((high - low) / 2.0).moved((low + high) / 2.0));
}

/// About the y axis. A bore of 0 makes it a pin.
TestMesh bush(double bore, double radius, double half_height, int sides) {
    const std::array<Vec2, 4> outline{
        {{bore, -half_height}, {radius, -half_height}, {radius, half_height}, {bore, half_height}}};
    const auto corner = [&](std::size_t index, int side) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        const Vec2& point = outline[index % 4];
        return Vec3(point.x * std::cos(angle), point.y, -point.x * std::sin(angle));
    };
    TestMesh mesh;
    for (std::size_t index = 0; index < 4; ++index) {
        for (int side = 0; side < sides; ++side) {
            mesh.add({corner(index, side), corner(index, side + 1), corner(index + 1, side + 1)});
            mesh.add({corner(index, side), corner(index + 1, side + 1), corner(index + 1, side)});
        }
    }
    return mesh;
}

void expectContactsToAgree(const Manifold& manifold) {
    ASSERT_FALSE(manifold.contacts.empty());
    EXPECT_NEAR(manifold.contacts[0].depth, manifold.depth.value(), 1e-8);
    EXPECT_EQ(manifold.contacts[0].normal, manifold.normal);
    for (const Contact& contact : manifold.contacts) {
        EXPECT_LE(contact.depth, manifold.depth.value() + 1e-8);
        EXPECT_TRUE(
            isNear(contact.point_b + contact.normal * contact.depth, contact.point_a, 1e-8));
    }
}

/// However the two are rotated.
void expectMove(const Shape& a, const Shape& b, const Vec3& move) {
    for (const Placement& rotation : {Placement(), Placement().rotated({1, 2, 3}, 0.7)}) {
        const Manifold manifold = relate(placed(a, rotation), placed(b, rotation));
        ASSERT_EQ(manifold.relation, Relation::Intersecting);
        EXPECT_TRUE(isNear(manifold.normal * manifold.depth.value(),
                           rotation.directionToWorld(move), 1e-3 * glm::length(move)));
        EXPECT_EQ(swapped(relate(placed(b, rotation), placed(a, rotation))), manifold);
        expectContactsToAgree(manifold);
    }
}

TEST(Depth, OfConvexMeshesIsThatOfTheirHulls) {
    Random random(1);
    for (int trial = 0; trial < 120; ++trial) {
        SCOPED_TRACE(trial);
        const auto make = [&](int kind) {
            TestMesh mesh = cube(1 + kind * 3);
            if (kind == 2) {
                std::vector<Vec3> points(60);
                std::ranges::generate(points, [&] { return random.direction(); });
                const ShapeMesh surface = toMesh(Placed(Hull(points)));
                mesh = {surface.positions, surface.triangles};
            }
            return mesh.placed(
                Placement().scaled(1.0 + random.inCube(0.5)).then(randomTurn(random)));
        };
        const TestMesh a = make(trial % 3);
        const TestMesh far = make(trial / 3 % 3).placed(at(random.direction() * 6.0));
        const Placed<Hull> hull_a((Hull(a.positions)));
        const Manifold apart = relate(hull_a, Placed(Hull(far.positions)));
        const double sunk = std::pow(10, random.uniform(-5, -1));
        const TestMesh b = far.placed(at(-apart.normal * (apart.gap + sunk)));
        const Placed<Hull> hull_b((Hull(b.positions)));
        const double expected = relate(hull_a, hull_b).depth.value();

        for (const Shape& shape : {Shape(b.collider()), Shape(hull_b)}) {
            const Manifold manifold = relate(a.collider(), shape);
            EXPECT_NEAR(manifold.depth.value(), expected, 0.01 * expected);
            EXPECT_LE(gapToMesh(a, manifold.point_a), 1e-7);
            EXPECT_LE(gapToMesh(b, manifold.point_b), 1e-7);
            expectContactsToAgree(manifold);
        }
    }
}

TEST(Depth, FreesBumpyMeshesAndNoShorterMoveDoes) {
    Random random(2);
    const Collider model = globe(5, 0.3).collider();
    for (int trial = 0; trial < 25; ++trial) {
        SCOPED_TRACE(trial);
        const Placed<Collider> a(model, randomTurn(random));
        const Placement far = randomTurn(random).moved(random.direction() * 3.0);
        const Manifold apart = relate(a, Placed(model, far));
        const Placement pose = far.moved(-apart.normal * (apart.gap + 0.08));
        const Manifold manifold = relate(a, Placed(model, pose));
        const double depth = manifold.depth.value();

        EXPECT_EQ(relate(a, Placed(model, pose.moved(manifold.normal * depth))).relation,
                  Relation::Touching);
        for (int attempt = 0; attempt < 200; ++attempt) {
            const Vec3 way = glm::normalize(manifold.normal + random.inCube(attempt / 100.0));
            ASSERT_TRUE(collides(a, Placed(model, pose.moved(way * (0.99 * depth)))));
        }
    }
}

TEST(Depth, DoesNotDependOnHowFinelyFacesAreCut) {
    for (const int floor_cells : {1, 36}) {
        const Collider floor = block({-9, -9, -9}, {9, 0, 9}, floor_cells).collider();
        for (const int cells : {1, 30}) {
            expectMove(floor, Placed(cube(cells).collider(), at({0, 0.7, 0})), {0, 0.3, 0});
        }
        expectMove(floor, Obb{{0, 0.2, 0}, Mat3(1), Vec3(1)}, {0, 0.8, 0});
        expectMove(floor, Sphere{{0, -0.5, 0}, 1}, {0, 1.5, 0});
    }
}

TEST(Depth, LeavesFlushSidesAndRestingFacesAlone) {
    TestMesh step = block({0, 0, 0}, {20, 5, 10});
    step.add(block({0, 5, 0}, {10, 15, 10}));
    expectMove(step.collider(), block({9.999, 5, 0}, {18, 13, 10}).collider(), {0.001, 0, 0});
    expectMove(step.collider(), toObb({{9.999, 5, 0}, {18, 13, 10}}), {0.001, 0, 0});

    // A wedge whose sharp edge rests on the step, and overhangs it.
    const std::vector<Vec3> corners{{9.999, 5, -1}, {9.999, 5, 11}, {9.999, 9, -1},
                                    {9.999, 9, 11}, {18, 5, -1},    {18, 5, 11}};
    const ShapeMesh wedge = toMesh(Placed(Hull(corners)));
    expectMove(step.collider(), Collider(wedge.positions, wedge.triangles), {0.001, 0, 0});
}

TEST(Depth, InACornerClearsEveryWall) {
    const Collider room = turnedInsideOut(cube(4)).collider({.hollow = true});
    for (const Vec3& sunk : {Vec3(0.01, 0.02, 0), Vec3(0.01, 1e-6, 0), Vec3(0.03, 0.001, 0.01)}) {
        const Vec3 center = -0.7 - sunk;
        expectMove(room, Placed(cube(3).collider(), at(center, 0.3)), sunk);
        expectMove(room, Sphere{center, 0.3}, sunk);
    }
}

TEST(Depth, OfAShaftInItsBushIsHowFarItIsOffCentre) {
    const Collider bore = bush(1, 2, 1, 64).collider();
    const Manifold manifold =
        relate(bore, Placed(bush(0, 0.99, 3, 64).collider(), at({0.012, 0, 0})));
    EXPECT_NEAR(manifold.depth.value(), 0.002, 2e-5);
    EXPECT_LT(manifold.normal.x, -0.99);
}

TEST(Depth, FindsTheWayOutOfAnExactFit) {
    expectMove(bush(1, 2, 1, 24).collider(),
               Placed(bush(0, 1, 3, 24).collider(), at({0.01, 0, 0.003})), {-0.01, 0, -0.003});

    const auto tapered = [](TestMesh mesh) {
        for (Vec3& point : mesh.positions) {
            point *= Vec3(1 + point.y / 4, 1, 1 + point.y / 4);
        }
        return mesh.collider();
    };
    expectMove(tapered(bush(1, 2, 1, 24)), Placed(tapered(bush(0, 1, 2, 24)), at({0, -0.01, 0})),
               {0, 0.01, 0});
}

TEST(Depth, OfAFitIgnoresTheRoundingOfItsFile) {
    const Placement rotation = Placement().rotated({1, 2, 3}, 0.7);
    const auto rounded = [&](const TestMesh& mesh) {
        TestMesh rotated = mesh.placed(rotation);
        for (Vec3& point : rotated.positions) {
            point = glm::round(point * 1e6) / 1e6;
        }
        return rotated.collider();
    };
    TestMesh seat = bush(1, 2, 1, 24);
    seat.add(block({-3, -2, -3}, {3, -1, 3}));
    for (const double sunk : {0.0, 0.01}) {
        const TestMesh pin = bush(0, 1, 2, 24).placed(at({0, 1 - sunk, 0}));
        EXPECT_NEAR(relate(rounded(seat), rounded(pin)).depth.value(), sunk, 1e-4);
    }
}

TEST(Depth, OfAnInterferenceFitIsTheThicknessOfTheOverlap) {
    const Collider bore = bush(1, 2, 1, 64).collider();
    for (const Shape& pin :
         {Shape(bush(0, 1.002, 3, 64).collider()), Shape(bush(0, 1.002, 1, 64).collider()),
          Shape(Capsule{{0, -3, 0}, {0, 3, 0}, 1.002 * 0.9988})}) {
        const Manifold manifold = relate(bore, pin);
        EXPECT_NEAR(manifold.depth.value(), 0.002, 2e-5);
        EXPECT_NEAR(manifold.normal.y, 0, 1e-9);
        expectContactsToAgree(manifold);
    }
}

TEST(Depth, OfABuriedPartIsTheWayOutForIt) {
    TestMesh parts = block({0.5, -0.1, -0.1}, {0.7, 0.1, 0.1});
    parts.add(block({3, 0, 0}, {4, 1, 1}));
    expectMove(cube().collider(), parts.collider(), {0.5, 0, 0});
}

TEST(Depth, OfSheetsThatCrossAlongTheirEdges) {
    const Placement upright = Placement().rotated({1, 0, 0}, std::numbers::pi / 2);
    const Manifold manifold = relate(Placed(sheet(16).collider(), at({0, 0, 0}, 2)),
                                     Placed(sheet(8).collider(), upright.moved({0, 0.75, 0})));
    EXPECT_NEAR(manifold.depth.value(), 0.25, 1e-6);
    EXPECT_TRUE(isNear(manifold.normal, {0, 1, 0}, 1e-6));
}

}  // namespace
}  // namespace kouten::test
