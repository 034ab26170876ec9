// A contact's normal must suit the whole surfaces, however they are cut into triangles.

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

TestMesh cubeWithoutTop() {
    TestMesh cup = cube();
    cup.triangles.erase(cup.triangles.begin() + 4, cup.triangles.begin() + 6);
    return cup;
}

/// Checks that every contact has one normal, and that the deepest has a depth.
void expectPushedOut(const Shape& a, const Shape& b, const Vec3& normal, double depth) {
    const Manifold manifold = relate(a, b, {.max_contacts = 100});
    ASSERT_FALSE(manifold.contacts.empty());
    EXPECT_NEAR(manifold.contacts[0].depth, depth, 1e-12);
    for (const Contact& contact : manifold.contacts) {
        EXPECT_TRUE(isNear(contact.normal, normal, 1e-12));
        EXPECT_TRUE(isNear(contact.point_b + contact.depth * normal, contact.point_a, 1e-12));
    }
}

TEST(ContactNormal, AShapeSunkInAFloorGetsNoneFromItsInnerEdges) {
    const Placed<Collider> floor(sheet(8).collider(), at({0, 0, 0}, 2));
    for (const double side : {1.0, -1.0}) {
        for (const double shift : {0.0, 0.005, 0.2}) {
            SCOPED_TRACE(shift * side);
            const Vec3 center(shift, 0.99 * side, 0.6 * shift);
            for (const Shape& shape :
                 {Shape(Sphere{center, 1}), Shape(Obb{center, Mat3(1), Vec3(1)}),
                  Shape(Capsule{center, center + Vec3(0.7, 0, 0), 1}),
                  Shape(Placed(cube(2).collider(), at(center)))}) {
                SCOPED_TRACE(shape.index());
                expectPushedOut(floor, shape, {0, side, 0}, 0.01);
            }
        }
    }
}

TEST(ContactNormal, ABallInACornerKeepsOneForEachWall) {
    const Collider room = turnedInsideOut(cube(16)).collider({.hollow = true});
    const Manifold manifold = relate(room, Sphere{{0.55, -0.6, 0.03}, 0.5});
    ASSERT_EQ(manifold.contacts.size(), 3U);
    EXPECT_TRUE(isNear(manifold.normal * manifold.depth.value(), {-0.05, 0.1, 0}, 1e-9));
    EXPECT_TRUE(isNear(manifold.contacts[1].normal, {0, 1, 0}, 1e-12));
    EXPECT_TRUE(isNear(manifold.contacts[2].normal, {-1, 0, 0}, 1e-12));
}

TEST(ContactNormal, CubesThatOverlapArePushedApartTheShortWay) {
    const Collider box = cube().collider();
    expectPushedOut(box, Placed(box, at({1.9, 0, 0})), {1, 0, 0}, 0.1);
    expectPushedOut(box, Placed(box, at({0.3, -1.9, 0.2})), {0, -1, 0}, 0.1);
}

TEST(ContactNormal, NoneRunsBackwardBetweenGlobes) {
    const Collider ball = globe(6, 0).collider();
    const Vec3 shift(1.5, 0.1, 0.3);
    const Manifold manifold = relate(ball, Placed(ball, at(shift)), {.max_contacts = 1000});
    EXPECT_GE(manifold.contacts.size(), 4U);
    for (const Contact& contact : manifold.contacts) {
        EXPECT_GT(glm::dot(contact.normal, shift), 0);
    }
}

TEST(ContactNormal, ItPointsAwayFromAFloorHoweverEitherIsWound) {
    const TestMesh cup = cubeWithoutTop();
    for (const TestMesh& floor : {sheet(4), turnedInsideOut(sheet(4))}) {
        const Placed<Collider> ground(floor.collider(), at({0, 0, 0}, 2));
        for (const TestMesh& load : {cup, cube(), turnedInsideOut(cup), turnedInsideOut(cube())}) {
            expectPushedOut(ground, Placed(load.collider(), at({0.3, 1, 0.1})), {0, 1, 0}, 0);
        }
    }
}

TEST(ContactNormal, StackedBoxesGetNoneFromTheirFlushWalls) {
    const TestMesh cup = cubeWithoutTop();
    for (const TestMesh& load : {cup, cube(), turnedInsideOut(cube())}) {
        expectPushedOut(cube().collider(), Placed(load.collider(), at({0, 2, 0})), {0, 1, 0}, 0);
    }
}

TEST(ContactNormal, ItIsAUnitVectorWhereRoundingFlattensTheTriangles) {
    const Placed<Collider> speck(cube().collider(), at(Vec3(5e6), 1e-12));
    EXPECT_NEAR(glm::length(relate(speck, speck).normal), 1, 1e-15);
}

}  // namespace
}  // namespace kouten::test
