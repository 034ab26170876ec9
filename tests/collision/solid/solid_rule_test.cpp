// Each row of the table in docs/collisions.md.

#include <algorithm>
#include <numbers>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

TestMesh boxAt(const Vec3& center, double half, int cells = 1) {
    return cube(cells).placed(at(center, half));
}

TestMesh together(std::initializer_list<TestMesh> parts) {
    TestMesh mesh;
    for (const TestMesh& part : parts) {
        mesh.add(part);
    }
    return mesh;
}

TestMesh boxWithoutLid() {
    TestMesh box = cube();
    box.triangles.erase(box.triangles.begin() + 4, box.triangles.begin() + 6);
    return box;
}

TEST(Solid, AnInwardShellIsInsideOutUnlessItIsHollow) {
    const TestMesh inward = turnedInsideOut(cube(2));
    EXPECT_TRUE(isInside(inward.collider(), {0.1, 0.2, 0.3}));
    EXPECT_TRUE(isInsideOutAt(inward.collider(), {0.1, 0.2, 0.3}));
    EXPECT_EQ(getVolume(inward.collider()), 8);
    EXPECT_FALSE(isInsideOut(cube().collider()));

    for (const TestMesh& mesh : {inward, cube()}) {
        const Collider hollow = mesh.collider({.hollow = true});
        EXPECT_FALSE(isInside(hollow, {0.1, 0.2, 0.3}));
        EXPECT_FALSE(isInsideOut(hollow));
        EXPECT_FALSE(getVolume(hollow));
        EXPECT_TRUE(areRelated(hollow, boxAt({0, 0, 0}, 0.3).collider(), Relation::Separate));
        EXPECT_TRUE(areRelated(hollow, boxAt({0, -0.5, 0}, 0.5).collider(), Relation::Touching));
        EXPECT_TRUE(areRelated(boxAt({0, 0, 0}, 3).collider(), hollow, Relation::Contains));
    }
}

TEST(Solid, AMirroredPartIsSolidBesideOrAcrossAnother) {
    for (const auto& [shift, volume] : {std::pair{3.0, 16.0}, {2.0, 16.0}, {1.0, 12.0}}) {
        const Collider pair =
            together({cube(), turnedInsideOut(boxAt({shift, 0, 0}, 1))}).collider();
        EXPECT_NEAR(getVolume(pair).value(), volume, 2e-3 * volume) << shift;
        EXPECT_TRUE(isInsideOutAt(pair, {shift + 0.5, 0.1, 0.2}));
        EXPECT_TRUE(isInside(pair, {0.5, 0.1, 0.2}));
        EXPECT_FALSE(isInsideOutAt(pair, {0.5, 0.1, 0.2}));
    }
}

TEST(Solid, OnlyTheFurnitureOfARoomIsSolid) {
    const TestMesh lamp = boxAt({0, 0.5, 0}, 0.125);
    for (const double sunk : {0.0, 0.01, -0.001}) {
        const Collider room =
            together({turnedInsideOut(cube()), boxAt({0.5, -0.75 - sunk, 0}, 0.25), lamp})
                .collider();
        EXPECT_FALSE(isInside(room, {-0.5, 0, 0.1}));
        EXPECT_TRUE(isInside(room, {0.5, -0.7, 0.1}));
        EXPECT_TRUE(isInside(room, {0, 0.5, 0.1}));
        EXPECT_FALSE(isInsideOut(room));
        EXPECT_NEAR(getVolume(room).value(), 0.125 + 0.015625, 1e-15);
    }
}

TEST(Solid, FurnitureMayBeRoundOrRunFromWallToWall) {
    const TestMesh bench =
        cube().placed(Placement().scaled({1, 0.25, 0.25}).moved({0, -0.75, -0.75}));
    const TestMesh ball = globe(6).placed(at({0.25, -0.75, 0}, 0.25));
    Random random(2);
    for (const TestMesh& furniture : {bench, ball}) {
        for (int trial = 0; trial < 8; ++trial) {
            const Placement turn = trial == 0 ? Placement() : randomTurn(random);
            const Collider room =
                together({turnedInsideOut(cube()), furniture}).placed(turn).collider();
            EXPECT_NEAR(getVolume(room).value(), getVolume(furniture.collider()).value(), 1e-12);
        }
    }
}

TEST(Solid, TwoSidedQuadsMayBeBentAndCutOnEitherDiagonal) {
    // Each quad of a globe is two triangles. The bumps fold some of them sharply.
    TestMesh front = globe(6);
    for (Vec3& point : front.positions) {
        point *= 1 + 0.35 * std::sin(40 * point.x + 23 * point.y + 31 * point.z);
    }
    TestMesh both = front;
    for (std::size_t index = 0; index < front.triangles.size(); index += 2) {
        const auto [a, b, c] = front.corners(index);
        const Vec3 d = front.corners(index + 1)[2];
        both.add({d, c, b});
        both.add({d, b, a});
    }
    EXPECT_TRUE(isInside(both.collider(), {0.1, 0.05, 0.2}));
    EXPECT_NEAR(getVolume(both.collider()).value(), getVolume(front.collider()).value(), 0.1);
}

TEST(Solid, HolesOnBothFacesOfAThinWallAreNoTunnel) {
    TestMesh plate = cube(3).placed(Placement().scaled({1, 0.02, 1}));
    std::erase_if(plate.triangles, [&](const TriangleIndices& triangle) {
        return std::ranges::all_of(triangle, [&](std::uint32_t corner) {
            return std::max(std::abs(plate.positions[corner].x),
                            std::abs(plate.positions[corner].z)) < 0.5;
        });
    });
    EXPECT_NEAR(getVolume(plate.collider()).value(), 0.16, 1e-15);
}

TEST(Solid, ACavityIsEmptyAndAnIslandInItSolid) {
    const TestMesh nested = together(
        {boxAt({0, 0, 0}, 2), turnedInsideOut(boxAt({0, 0, 0}, 1.999)), boxAt({0, 0, 0}, 0.5)});
    for (const TestMesh& mesh : {nested, turnedInsideOut(nested)}) {
        const Collider model = mesh.collider();
        EXPECT_TRUE(isInside(model, {1.9995, 0.1, 0.2}));
        EXPECT_FALSE(isInside(model, {1, 0.1, 0.2}));
        EXPECT_TRUE(isInside(model, {0, 0.1, 0.2}));
        EXPECT_NEAR(getVolume(model).value(), 64 - std::pow(3.998, 3) + 1, 1e-12);
    }
}

TEST(Solid, AbuttingCellsAreOneSolidWithAnExactVolume) {
    Random random(1);
    TestMesh cells;
    int count = 0;
    for (int index = 0; index < 125; ++index) {
        if (random.integer(0, 3) > 0) {
            cells.add(boxAt(Vec3(glm::ivec3(index % 5, index / 5 % 5, index / 25)), 0.5));
            ++count;
        }
    }
    EXPECT_NEAR(getVolume(cells.collider()).value(), count, 1e-12);
    EXPECT_FALSE(isInsideOut(cells.collider()));

    TestMesh two_sided = cells;
    two_sided.add(turnedInsideOut(cells));
    for (const TestMesh& flawed : {turnedInsideOut(cells), two_sided}) {
        EXPECT_NEAR(getVolume(flawed.collider()).value(), count, 2e-3 * count);
    }

    const Collider two = together({cube(), boxAt({2, 0, 0}, 1)}).collider();
    EXPECT_TRUE(isInside(two, {1, 0.5, 0.25}));
    EXPECT_TRUE(isInside(two, {1, 0, 0}));
    EXPECT_FALSE(isInside(two, {1, 1, 0}));
    EXPECT_FALSE(isInside(two, {3, 0.5, 0.25}));
}

TEST(Solid, ThinCleanSolidsKeepTheirInside) {
    const Collider plate = cube().placed(Placement().scaled({1, 1e-9, 1})).collider();
    EXPECT_TRUE(isInside(plate, {0.3, 0, 0.1}));
    EXPECT_NEAR(getVolume(plate).value(), 8e-9, 1e-22);

    const TestMesh sliver{{{-1, 0, 0}, {1, 0, 0}, {0, 1e-3, -1}, {0, 1e-3, 1}},
                          {{0, 2, 1}, {0, 1, 3}, {2, 3, 1}, {0, 3, 2}}};
    EXPECT_TRUE(isInside(sliver.collider(), {0.1, 5e-4, 0.05}));
    EXPECT_NEAR(getVolume(sliver.collider()).value(), 4e-3 / 6, 1e-17);
}

TEST(Solid, ABoxWithoutALidIsSolidUpToItsRim) {
    const Collider box = boxWithoutLid().collider();
    EXPECT_TRUE(isInside(box, {0.9, 0.999, 0.2}));
    EXPECT_FALSE(isInside(box, {0, 1.001, 0.2}));
    EXPECT_EQ(getVolume(box), 8);
    EXPECT_TRUE(areRelated(box, boxAt({0, 1.25, 0}, 0.25).collider(), Relation::Separate));

    const Vec3 dipped(0.1, 1.2, 0);
    for (const Shape& shape :
         {Shape(boxAt(dipped, 0.25).collider()), Shape(Sphere{dipped, 0.25})}) {
        const Manifold manifold = relate(box, shape);
        EXPECT_EQ(manifold.relation, Relation::Intersecting);
        EXPECT_TRUE(collides(shape, box));
        EXPECT_NEAR(manifold.depth.value(), 0.05, 1e-6);
        EXPECT_TRUE(isNear(manifold.normal, {0, 1, 0}, 1e-6));
    }
}

TEST(Solid, CupsAndTerrainHaveNoInside) {
    TestMesh hills = sheet(24);
    for (Vec3& point : hills.positions) {
        point.y = 2 * std::exp(-12 * (point.x * point.x + point.z * point.z)) +
                  0.05 * std::sin(9 * point.x);
    }
    for (const TestMesh& mesh : {turnedInsideOut(boxWithoutLid()), hills, turnedInsideOut(hills),
                                 together({hills, turnedInsideOut(hills)})}) {
        const Collider model = mesh.collider();
        for (const double height : {-0.5, 0.1, 0.9, 1.7}) {
            EXPECT_FALSE(isInside(model, {0.01, height, 0.02}));
        }
        EXPECT_FALSE(getVolume(model));
    }
}

TEST(Solid, SeamsMayBeWideAndMeetAtTJunctions) {
    // The six sides are cut differently, and each is drawn in from the edges.
    TestMesh panels;
    for (int side = 0; side < 6; ++side) {
        Vec3 factors(0.999);
        factors[side / 2] = 1;
        const int cells = side + 1;
        const TestMesh whole = cube(cells).placed(Placement().scaled(factors));
        for (int index = 0; index < 2 * cells * cells; ++index) {
            panels.add(whole.corners(2 * cells * cells * side + index));
        }
    }
    EXPECT_TRUE(isInside(panels.collider(), {0.9, -0.9, 0.9}));
    EXPECT_NEAR(getVolume(panels.collider()).value(), 8, 0.016);
}

TEST(Solid, ASkinInPiecesHoldsWhatItSurrounds) {
    // Two shallow domes, too far apart for a seam.
    TestMesh dome = sheet(40);
    for (Vec3& point : dome.positions) {
        point.y = 0.03 + 0.5 * (1 - point.x * point.x) * (1 - point.z * point.z);
    }
    const Collider lens = together({dome, dome.placed(Placement().scaled({1, -1, 1}))}).collider();
    EXPECT_TRUE(isInside(lens, {0.1, 0.2, 0}));
    EXPECT_FALSE(isInside(lens, {0.9, 0.4, 0.9}));
    EXPECT_NEAR(getVolume(lens).value(), 16.0 / 9 + 0.24, 0.3);
}

TEST(Solid, RaysDoNotPayForIt) {
    const Collider model = globe(8).collider();
    const std::size_t bytes = model.memoryBytes();
    EXPECT_TRUE(hasIntersection(model, {{0, 0, 5}, {0, 0, -1}}));
    EXPECT_EQ(model.memoryBytes(), bytes);
    EXPECT_TRUE(isInside(model, {0, 0, 0}));
    EXPECT_GT(model.memoryBytes(), bytes);
}

}  // namespace
}  // namespace kouten::test
