#include <set>

#include "collision/src/scene/collider_data.h"
#include "tests/collision/contact/cylinders.h"
#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

using TrianglePairs = std::set<std::pair<std::uint32_t, std::uint32_t>>;

struct AllPairs {
    double gap = INFINITY;
    TrianglePairs crossing;
};

AllPairs tryAllPairs(const TestMesh& a, const TestMesh& b) {
    AllPairs all;
    for (std::uint32_t i = 0; i < a.triangles.size(); ++i) {
        for (std::uint32_t j = 0; j < b.triangles.size(); ++j) {
            const double gap = gapOfTriangles(a.corners(i), b.corners(j));
            all.gap = std::min(all.gap, gap);
            if (gap == 0) {
                all.crossing.emplace(i, j);
            }
        }
    }
    return all;
}

TestMesh looseTriangles(Random& random, int count) {
    TestMesh mesh;
    for (int triangle = 0; triangle < count; ++triangle) {
        const Vec3 center = random.inCube(1);
        const double size = triangle % 8 == 0 ? 1 : 0.2;
        mesh.add({center + random.inCube(size), center + random.inCube(size), center});
    }
    return mesh;
}

void checkAgainstAllPairs(const Placed<Collider>& a, const Placed<Collider>& b,
                          const TestMesh& world_a, const TestMesh& world_b, double rounding) {
    const AllPairs expected = tryAllPairs(world_a, world_b);
    const Manifold manifold = relate(a, b);
    ASSERT_NEAR(manifold.gap, expected.gap, rounding);
    EXPECT_EQ(manifold.contacts.empty(), expected.crossing.empty());
    EXPECT_LE(gapToMesh(world_a, manifold.point_a), rounding);
    EXPECT_LE(gapToMesh(world_b, manifold.point_b), rounding);
    if (manifold.gap > 0) {
        EXPECT_TRUE(
            isNear(manifold.point_a + manifold.gap * manifold.normal, manifold.point_b, rounding));
        EXPECT_EQ(relate(a, b, {.max_gap = manifold.gap}), manifold);
        EXPECT_EQ(relate(a, b, {.max_gap = 0.99 * manifold.gap}).gap, INFINITY);
    }
    for (const Contact& contact : manifold.contacts) {
        EXPECT_LE(gapToTriangle(world_a.corners(contact.triangle_a), contact.point_a), rounding);
        EXPECT_LE(gapToTriangle(world_b.corners(contact.triangle_b), contact.point_b), rounding);
    }

    onEveryInstructionSet([&] {
        EXPECT_EQ(swapped(relate(b, a)), manifold);
        EXPECT_EQ(collides(a, b), manifold.relation != Relation::Separate);
        TrianglePairs crossing;
        for (const Crossing& segment : getCrossings(a, b)) {
            crossing.emplace(segment.triangle_a, segment.triangle_b);
        }
        EXPECT_EQ(crossing, expected.crossing);
    });
}

TEST(MeshPair, BvhsAgreeWithAllPairsHoweverTheModelsArePlaced) {
    Random random(2);
    const std::array scenes{at({0, 0, 0}), at({0, 0, 0}, 1e-7), at({5e6, 0, -2e6}),
                            at({0, 0, 0}, 1e7)};
    for (int trial = 0; trial < 48; ++trial) {
        SCOPED_TRACE(trial);
        const TestMesh a = trial % 3 == 0 ? looseTriangles(random, 60) : globe(2, 0.3);
        const TestMesh b = trial % 5 == 0 ? looseTriangles(random, 40) : globe(2, 0.2);
        const Placement& scene = scenes[trial % 4];
        const Placement place_a = randomPlacement(random, 2).then(scene);
        const Placement place_b = randomPlacement(random, trial % 7 == 0 ? 1e4 : 2).then(scene);
        const ColliderOptions options{.quality = trial % 2 == 0 ? TreeQuality::High
                                                                : TreeQuality::Standard};

        const double extent = glm::length(place_b.translation()) + 10 * scene.linear()[0][0];
        checkAgainstAllPairs({a.collider(options), place_a}, {b.collider(options), place_b},
                             a.placed(place_a), b.placed(place_b), 1e-14 * extent);
    }
}

TEST(MeshPair, OrientedBoxesAgreeWithAllPairs) {
    Random random(8);
    for (int trial = 0; trial < 12; ++trial) {
        SCOPED_TRACE(trial);
        const Placement tilt_a = randomTurn(random);
        const Placement tilt_b = trial % 2 == 0 ? tilt_a : randomTurn(random);
        const TestMesh a = cylinder(0.4, 8, 16, 0.2).placed(tilt_a);
        const TestMesh b =
            cylinder(0.15, 10, 32).placed(at(random.inCube(0.08 * trial)).then(tilt_b));
        const Collider model_a = a.collider();
        const Collider model_b = b.collider();
        EXPECT_FALSE(detail::Access::dataOf(model_b).bvh.oriented.empty());

        const Placement place_a = trial % 3 == 0 ? Placement() : randomPlacement(random, 2);
        const Placement place_b = Placement().rotated(random.direction(), 0.002).then(place_a);
        checkAgainstAllPairs({model_a, place_a}, {model_b, place_b}, a.placed(place_a),
                             b.placed(place_b), 1e-12);
    }
}

TEST(MeshPair, FineGlobesAreAsFarApartAsSpheres) {
    // Too many triangles for brute force, and for a traversal that does not prune.
    Random random(3);
    const Collider globe_collider = globe(32).collider();
    for (const double distance : {2.01, 3.0, 1e3, 1e9}) {
        const Placement rotated = Placement().rotated(random.direction(), 1);
        const Placed<Collider> other(globe_collider, rotated.moved(random.direction() * distance));
        EXPECT_NEAR(relate(globe_collider, other).gap, distance - 2 + 1e-3, 1.001e-3);
    }
    const Manifold nested = relate(globe_collider, Placed(globe_collider, at({0, 0.5, 0}, 1e-8)));
    EXPECT_EQ(nested.relation, Relation::Contains);
    EXPECT_NEAR(nested.gap, 0.5, 1e-3);
}

TEST(MeshPair, MovingBothChangesNothing) {
    Random random(4);
    const Collider model = globe(4, 0.3).collider();
    for (int trial = 0; trial < 40; ++trial) {
        const Shape a = Placed(model, randomPlacement(random, 2));
        const Shape b = Placed(model, randomPlacement(random, 2));
        const Placement motion =
            Placement().rotated(random.direction(), 2).moved(random.inCube(50));
        const Manifold before = relate(a, b);
        const Manifold after = relate(placed(a, motion), placed(b, motion));
        EXPECT_EQ(after.relation, before.relation);
        EXPECT_NEAR(after.gap, before.gap, 1e-12);
        if (before.relation == Relation::Intersecting) {
            EXPECT_NEAR(after.depth.value() / before.depth.value(), 1, 0.01) << trial;
        } else {
            EXPECT_TRUE(isNear(after.point_a, motion.pointToWorld(before.point_a), 1e-9)) << trial;
        }
    }
}

}  // namespace
}  // namespace kouten::test
