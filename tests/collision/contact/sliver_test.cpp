// Turned parts as CAD programs write them: long slivers, tilted in the file.

#include "collision/src/query/pair/mesh/pair_traversal.h"
#include "tests/collision/contact/cylinders.h"
#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

using detail::PairGoal;
using detail::PlacedMesh;

Placement fileTilt() {
    return Placement().rotated({1, 0.3, 1}, 0.87);
}

Collider tilted(const TestMesh& mesh, const Vec3& offset = Vec3(0)) {
    return mesh.placed(at(offset).then(fileTilt())).collider();
}

/// Copies that each point their own way, the same ways on every call.
Collider scattered(const TestMesh& mesh, const Vec3& offset) {
    Random random(5);
    TestMesh all;
    for (int copy = 0; copy < 4; ++copy) {
        all.add(mesh.placed(at(offset).rotated(random.direction(), 1).moved({8.0 * copy, 0, 0})));
    }
    return all.collider();
}

/// As it comes back from a file with six decimals.
Collider tiltedAndRounded(const TestMesh& mesh) {
    TestMesh rounded = mesh.placed(fileTilt());
    for (Vec3& position : rounded.positions) {
        position = glm::round(position * 1e6) / 1e6;
    }
    return rounded.collider();
}

/// How many pairs a traversal offers, for each triangle.
double visitsPerTriangle(const Placed<Collider>& a, const Placed<Collider>& b, PairGoal goal) {
    const PlacedMesh mesh_a(a);
    const PlacedMesh mesh_b(b);
    double max_distance = goal == PairGoal::Nearest ? INFINITY : getTouchTolerance(a, b);
    double visits = 0;
    visitPairsNear(mesh_a, mesh_b, goal, max_distance, [&](std::uint32_t in_a, std::uint32_t in_b) {
        ++visits;
        if (goal == PairGoal::Nearest) {
            max_distance =
                std::min(max_distance, relate(mesh_a.triangle(in_a), mesh_b.triangle(in_b)).gap);
        }
    });
    return visits /
           static_cast<double>(mesh_a.model().triangles.size() + mesh_b.model().triangles.size());
}

TEST(Slivers, PairsThatTieOrLieFlushAreNotAllVisited) {
    // Two of these fans alone make 125 pairs for each triangle.
    const TestMesh drum = cylinder(1, 1, 1000);
    const Collider lower = tilted(drum);
    EXPECT_LT(visitsPerTriangle(lower, tilted(drum, {0, 2.01, 0}), PairGoal::Nearest), 2);
    EXPECT_LT(visitsPerTriangle(lower, tilted(drum, {0, 2, 0}), PairGoal::Contacts), 10);
    EXPECT_LT(visitsPerTriangle(lower, tilted(drum, {0.3, 2, 0}), PairGoal::Contacts), 10);
    EXPECT_LT(visitsPerTriangle(lower, lower, PairGoal::Crossing), 15);
    EXPECT_LT(visitsPerTriangle(scattered(drum, Vec3(0)), scattered(drum, {0.2, 2, 0}),
                                PairGoal::Contacts),
              10);
    EXPECT_LT(visitsPerTriangle(tilted(cylinder(2, 10, 1000, 1)), tilted(cylinder(0.99, 12, 1000)),
                                PairGoal::Nearest),
              3);
}

TEST(Slivers, AShaftClearsFitsOrPressesItsBush) {
    constexpr int kSides = 400;
    const double across_flats = std::cos(std::numbers::pi / kSides);
    const Collider bush = tilted(cylinder(2, 10, kSides, 1));
    const Collider loose = tilted(cylinder(0.99, 12, kSides));

    const Manifold clear = relate(bush, loose);
    EXPECT_NEAR(clear.gap, 0.01 * across_flats, 1e-13);
    onEveryInstructionSet([&] {
        EXPECT_EQ(swapped(relate(loose, bush)), clear);
        EXPECT_FALSE(collides(bush, loose));
    });

    EXPECT_EQ(relate(bush, tilted(cylinder(1, 12, kSides))).relation, Relation::Touching);
    EXPECT_NEAR(relate(bush, tilted(cylinder(1.01, 12, kSides))).depth.value(), 0.01, 1e-4);
    EXPECT_NEAR(relate(bush, tilted(cylinder(0.99, 12, kSides), {0.03, 0, 0})).depth.value(), 0.02,
                2e-4);
}

TEST(Slivers, ThoseNarrowerThanAFilesRoundingStillPressDeeply) {
    const Manifold pressed =
        relate(tilted(cylinder(200, 1000, 500, 1)), tilted(cylinder(1.2, 1200, 500)));
    EXPECT_NEAR(pressed.depth.value(), 0.2, 2e-3);
}

TEST(Slivers, FansThatFaceEachOtherHaveTheirGapOrDepth) {
    const TestMesh drum = cylinder(1, 1, 400);
    const Collider lower = tilted(drum);
    const Vec3 up = fileTilt().directionToWorld({0, 1, 0});
    for (const double aside : {0.0, 0.3}) {
        const Manifold apart = relate(lower, tilted(drum, {aside, 2.01, 0}));
        EXPECT_NEAR(apart.gap, 0.01, 1e-14);
        EXPECT_TRUE(isNear(apart.normal, up, 1e-9));

        const Manifold sunk = relate(lower, tilted(drum, {aside, 1.99, 0}));
        EXPECT_NEAR(sunk.depth.value(), 0.01, 1e-8);
        EXPECT_TRUE(isNear(sunk.normal, up, 1e-6));
    }
    EXPECT_NEAR(relate(scattered(drum, Vec3(0)), scattered(drum, {0.2, 2.01, 0})).gap, 0.01, 1e-13);

    const Collider upright = drum.collider();
    EXPECT_EQ(relate(upright, Placed(upright, at({0, 2.5, 0})), {.max_gap = 0.5}).gap, 0.5);
}

TEST(Slivers, FansThatRestOnEachOtherTouchRoundTheirPatch) {
    const TestMesh drum = cylinder(1, 1, 300);
    const Vec3 up = fileTilt().directionToWorld({0, 1, 0});
    for (const double aside : {0.0, 0.3}) {
        const Manifold resting = relate(tilted(drum), tilted(drum, {aside, 2, 0}));
        ASSERT_EQ(resting.relation, Relation::Touching);
        ASSERT_EQ(resting.contacts.size(), 4U);
        for (const Contact& contact : resting.contacts) {
            const Vec3 point = fileTilt().pointToLocal(contact.point_a);
            EXPECT_TRUE(isNear(contact.normal, up, 1e-9));
            EXPECT_NEAR(point.y, 1, 1e-12);
            EXPECT_GT(std::max(std::hypot(point.x, point.z), std::hypot(point.x - aside, point.z)),
                      0.99);
        }
    }
}

TEST(Slivers, FlushFansHideNothing) {
    const TestMesh drum = cylinder(1, 1, 300);
    const auto with_stud = [&](double gap) {
        TestMesh both = drum;
        both.add(cube().placed(at({0.4, -1 + gap, 0.2}, 0.005)));
        return both;
    };
    const Collider lower = tilted(drum);
    EXPECT_NEAR(relate(lower, tilted(with_stud(0.005 - 1e-11), {0, 2.01, 0})).gap, 0.01 - 1e-11,
                1e-14);
    EXPECT_NEAR(relate(lower, tilted(with_stud(0.004), {0, 2, 0})).depth.value(), 0.001, 1e-8);

    // Their caps lie in two planes and face one way, so the crossings make one closed loop.
    const Collider upright = drum.collider();
    const std::vector<Crossing> loop = getCrossings(upright, Placed(upright, at({0.5, 0, 0.1})));
    double length = 0;
    for (const Crossing& segment : loop) {
        length += glm::distance(segment.from, segment.to);
    }
    EXPECT_NEAR(length, 4 + 4 * std::acos(std::hypot(0.5, 0.1) / 2), 1e-3);
}

TEST(Slivers, FansThatAFileHasRoundedOverlapByThatRounding) {
    const Collider drum = tiltedAndRounded(cylinder(1, 1, 400));
    const auto depth_at = [&](double height) {
        return relate(drum, Placed(drum, at(fileTilt().directionToWorld({0, height, 0})))).depth;
    };
    EXPECT_NEAR(depth_at(2).value(), 1e-6, 1e-6);
    EXPECT_NEAR(depth_at(1.99).value(), 0.01, 2e-6);
}

TEST(Slivers, ConvexShapesAgreeWithEveryTriangle) {
    Random random(6);
    const TestMesh mesh = cylinder(2, 10, 200, 1).placed(fileTilt());
    const Collider bush = mesh.collider({.hollow = true});
    for (int trial = 0; trial < 30; ++trial) {
        const Placement placement = trial % 2 == 0 ? Placement() : randomPlacement(random, 3);
        const Placement to_world = fileTilt().then(placement);
        const Vec3 from = to_world.pointToWorld(random.inCube(1) * Vec3(2.5, 12, 2.5));
        const std::array<Shape, 3> shapes{
            Sphere{from, 0.02}, Capsule{from, from + to_world.directionToWorld({0, 3, 0}), 0.01},
            Obb{.center = from, .half_extents = {0.01, 0.02, 0.1}}};
        const Shape& shape = shapes[trial % 3];

        const TestMesh world = mesh.placed(placement);
        double gap = INFINITY;
        for (std::size_t triangle = 0; triangle < world.triangles.size(); ++triangle) {
            gap = std::min(gap, relate(world.corners(triangle), shape).gap);
        }
        EXPECT_NEAR(relate(Placed(bush, placement), shape).gap, gap, 1e-12) << trial;
    }
}

}  // namespace
}  // namespace kouten::test
