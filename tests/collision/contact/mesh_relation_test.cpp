#include <numbers>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

using enum Relation;
using Model = Placed<Collider>;

TestMesh octahedron() {
    TestMesh mesh;
    for (int octant = 0; octant < 8; ++octant) {
        const Vec3 signs = Vec3(octant & 1, (octant >> 1) & 1, octant >> 2) * 2.0 - 1.0;
        TestMesh face;
        face.add({Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)});
        mesh.add(face.placed(Placement().scaled(signs)));
    }
    return mesh;
}

TEST(MeshRelation, BoxesOnALatticeRelateAsTheirIntervalsDo) {
    // Faces, edges and corners coincide in every way, and no triangles need cross.
    Random random(1);
    const std::array boxes{cube(1).collider(), cube(2).collider(), cube(3).collider()};
    const auto lattice = [&](int low, int high) {
        return Vec3(random.integer(low, high), random.integer(low, high),
                    random.integer(low, high));
    };
    for (int trial = 0; trial < 150; ++trial) {
        const Vec3 half_a = lattice(1, 2) * (trial % 4 == 0 ? 3.0 : 1.0);
        const Vec3 half_b = lattice(1, 2);
        const Vec3 shift = lattice(-1, 1) * lattice(0, 3);
        const Vec3 apart = glm::abs(shift) - half_a - half_b;
        const Vec3 beyond = glm::abs(shift) + half_b - half_a;
        const double gap = std::max({apart.x, apart.y, apart.z});

        Relation expected = gap == 0 ? Touching : Intersecting;
        expected = gap > 0 ? Separate : expected;
        expected = std::max({beyond.x, beyond.y, beyond.z}) < 0 ? Contains : expected;
        expected =
            shift == Vec3(0) && half_a == Vec3(1) && half_b == Vec3(2) ? Contained : expected;
        ASSERT_TRUE(areRelated(Model(boxes[trial % 3], Placement().scaled(half_a)),
                               Model(boxes[trial % 2], Placement().scaled(half_b).moved(shift)),
                               expected))
            << half_a << half_b << shift;
    }
}

TEST(MeshRelation, TouchingIsABillionthOfTheSmallerDiagonal) {
    const Collider box = cube(2).collider();
    for (const double scale : {1.0, 0.01}) {
        const double tolerance = 1e-9 * 2 * std::numbers::sqrt3 * scale;
        const auto relation = [&](double gap) {
            return relate(box, Model(box, at({1 + scale + gap * tolerance, 0, 0}, scale))).relation;
        };
        EXPECT_EQ(relation(1.1), Separate);
        EXPECT_EQ(relation(0.9), Touching);
        EXPECT_EQ(relation(-0.9), Touching);
        EXPECT_EQ(relation(-1.1), Intersecting);
    }
}

TEST(MeshRelation, ABoxOnABoxHasFourContactsAlongTheFaceNormal) {
    const Collider table = cube(8).collider();
    for (const double half : {0.3, 0.5, 1.0}) {
        const Model box(cube(2).collider(), at({0, 1 + half, 0}, half));
        const Manifold manifold = relate(table, box);
        EXPECT_EQ(manifold.relation, Touching);
        EXPECT_NEAR(manifold.depth.value(), 0, 1e-12);
        ASSERT_EQ(manifold.contacts.size(), 4U);
        for (const Contact& contact : manifold.contacts) {
            EXPECT_TRUE(isNear(contact.normal, {0, 1, 0}, 1e-12));
            EXPECT_TRUE(isNear(glm::abs(contact.point_a), {half, 1, half}, 1e-9));
        }
        EXPECT_GT(relate(table, box, {.max_contacts = 1000}).contacts.size(), 8U);
    }
}

TEST(MeshRelation, ATipOnAFaceTouchesFromOutsideAndIntersectsFromInside) {
    const Collider box = cube(2).collider();
    const Collider diamond = octahedron().collider();
    EXPECT_TRUE(areRelated(box, Model(diamond, at({0, 2, 0})), Touching));
    EXPECT_TRUE(areRelated(box, Model(diamond, at({0, 0.5, 0}, 0.5)), Intersecting));
    EXPECT_TRUE(areRelated(box, diamond, Intersecting));

    const Manifold resting = relate(box, Model(diamond, at({0, 2, 0})));
    ASSERT_EQ(resting.contacts.size(), 1U);
    EXPECT_TRUE(isNear(resting.normal, {0, 1, 0}, 1e-12));
}

TEST(MeshRelation, SurfacesThatCrossOnlyAlongEdgesIntersect) {
    const Collider floor = sheet(4).collider();
    const Placement upright = Placement().rotated({1, 0, 0}, std::numbers::pi / 2);
    EXPECT_TRUE(areRelated(floor, Model(floor, upright), Intersecting));
    EXPECT_TRUE(areRelated(floor, Model(floor, upright.moved({0.1, 0, 0.2})), Intersecting));
    EXPECT_TRUE(
        areRelated(floor, Model(octahedron().collider(), at({0, 0, 0}, 0.5)), Intersecting));
    EXPECT_TRUE(areRelated(Model(floor, at({0, 0, 0}, 3)), cube(2).collider(), Intersecting));
}

TEST(MeshRelation, AClosedSurfaceWithoutAnInsideCanBeCrossedAlongEdges) {
    TestMesh two_sided = sheet(2);
    two_sided.add(turnedInsideOut(sheet(2)));
    const Collider room = turnedInsideOut(cube(2)).collider({.hollow = true});
    const Model wall(sheet(2).collider(), Placement().rotated({1, 0, 0}, std::numbers::pi / 2));
    EXPECT_TRUE(areRelated(two_sided.collider(), wall, Intersecting));
    EXPECT_TRUE(areRelated(room, Model(sheet(2).collider(), at({0, 0, 0}, 3)), Intersecting));
    EXPECT_TRUE(areRelated(room, wall, Touching));
}

TEST(MeshRelation, OpenSurfacesThatLieOrStandOnEachOtherTouch) {
    const Collider floor = sheet(4).collider();
    const Placement upright = Placement().rotated({1, 0, 0}, std::numbers::pi / 2);
    EXPECT_TRUE(areRelated(floor, floor, Touching));
    EXPECT_TRUE(areRelated(floor, Model(floor, at({0.3, 0, 0.4})), Touching));
    EXPECT_TRUE(areRelated(floor, Model(floor, upright.moved({0, 1, 0})), Touching));
    EXPECT_TRUE(areRelated(floor, Model(floor, upright.moved({0, 0, 1})), Touching));
    EXPECT_TRUE(areRelated(floor, Model(cube(2).collider(), at({0, -0.5, 0}, 0.5)), Touching));

    const Collider dome = globe(3, 0.2).collider({.hollow = true});
    EXPECT_TRUE(areRelated(dome, dome, Touching));
    EXPECT_TRUE(areRelated(globe(3, 0.2).collider(), globe(3, 0.2).collider(), Intersecting));
}

TEST(MeshRelation, AModelWithAHoleStillContains) {
    TestMesh open_box = cube();
    open_box.triangles.pop_back();
    const Model small(open_box.collider(), at({0, 0, 0}, 0.25));
    EXPECT_TRUE(areRelated(cube().collider(), small, Contains));
    EXPECT_TRUE(areRelated(open_box.collider(), small, Contains));
    EXPECT_NEAR(relate(cube().collider(), small).gap, 0.75, 1e-15);
    EXPECT_EQ(relate(small, cube().collider(), {.max_gap = 0}).relation, Contained);
}

TEST(MeshRelation, EveryShellCounts) {
    TestMesh hollow = cube().placed(at({0, 0, 0}, 4));
    hollow.add(turnedInsideOut(cube().placed(at({0, 0, 0}, 2))));
    const Collider box = cube(2).collider();
    EXPECT_TRUE(areRelated(hollow.collider(), box, Separate));
    EXPECT_TRUE(areRelated(hollow.collider(), Model(box, at({0, 0, 0}, 2)), Touching));
    EXPECT_TRUE(areRelated(hollow.collider(), Model(box, at({0, 0, 0}, 3)), Intersecting));
    EXPECT_TRUE(areRelated(hollow.collider(), Model(box, at({3, 0, 0}, 0.5)), Contains));

    TestMesh twins = cube().placed(at({5, 0, 0}, 0.5));
    twins.add(cube().placed(at({0, 0, 0}, 0.5)));
    EXPECT_TRUE(areRelated(box, twins.collider(), Intersecting));
    EXPECT_TRUE(areRelated(Model(box, at({0, 0, 0}, 9)), twins.collider(), Contains));
    EXPECT_TRUE(areRelated(Model(box, at({2, 0, 0}, 2.5)), twins.collider(), Intersecting));
}

TEST(MeshRelation, AModelWithoutAreaMeetsNothing) {
    TestMesh needle;
    needle.add({Vec3(0, 0, 0), Vec3(1, 1, 1), Vec3(2, 2, 2)});
    for (const Shape& other : {Shape(cube().collider()), Shape(Sphere{{0, 0, 0}, 1})}) {
        const Manifold manifold = relate(needle.collider(), other);
        EXPECT_EQ(manifold.relation, Separate);
        EXPECT_EQ(manifold.gap, INFINITY);
    }
}

TEST(MeshRelation, BadOptionsAndPlacesAreRefused) {
    const Collider box = cube().collider();
    EXPECT_TRUE(isRefused("gap", [&] { relate(box, box, {.max_gap = -1}); }));
    EXPECT_TRUE(isRefused("contact", [&] { relate(box, box, {.max_contacts = 0}); }));
    EXPECT_TRUE(isRefused("1e50", [&] { collides(box, Model(box, at({1e50, 0, 0}, 1e50))); }));
    EXPECT_TRUE(isRefused("radius", [&] { collides(box, Sphere{{0, 0, 0}, -1}); }));
}

}  // namespace
}  // namespace kouten::test
