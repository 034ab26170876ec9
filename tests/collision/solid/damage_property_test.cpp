// A damaged solid must answer as the clean one does, by formulas and the winding number.

#include <bit>
#include <numbers>

#include "tests/collision/solid/damage.h"
#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

struct Body {
    std::string name;
    TestMesh mesh;
    double volume;

    /// Whether its volume is sampled, since shells share some of it or a wall.
    bool has_shells_that_meet = false;
};

double volumeByTetrahedra(const TestMesh& mesh) {
    double volume = 0;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = mesh.corners(index);
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    return volume;
}

TestMesh torus() {
    constexpr int kSides = 12;

    const auto corner = [](int i, int j) {
        const double round = 2 * std::numbers::pi * (i % kSides) / kSides;
        const double across = 2 * std::numbers::pi * (j % kSides) / kSides;
        const double radius = 0.8 + 0.4 * std::cos(across);
        return Vec3(radius * std::cos(round), radius * std::sin(round), 0.4 * std::sin(across));
    };
    TestMesh mesh;
    for (int i = 0; i < kSides; ++i) {
        for (int j = 0; j < kSides; ++j) {
            mesh.add({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)});
            mesh.add({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
        }
    }
    return mesh;
}

TestMesh joined(TestMesh first, const TestMesh& second) {
    first.add(second);
    return first;
}

std::vector<Body> cleanBodies() {
    const auto box = [](double half, const Vec3& center) {
        return cube(3).placed(Placement().scaled(half).moved(center));
    };
    TestMesh cavity = box(0.5, {0.1, 0, 0});
    for (TriangleIndices& triangle : cavity.triangles) {
        std::swap(triangle[1], triangle[2]);
    }
    return {
        {"cube", cube(3), 8},
        {"globe", globe(4, 0.3), volumeByTetrahedra(globe(4, 0.3))},
        {"torus", torus(), volumeByTetrahedra(torus())},
        {"cavity", joined(cube(3), cavity), 7},
        {"overlapping", joined(box(0.5, {0, 0, 0}), box(0.5, {0.5, 0.25, 0.1})),
         2 - 0.5 * 0.75 * 0.9, true},
        {"abutting", joined(box(0.5, {-0.5, 0, 0}), box(0.5, {0.5, 0, 0})), 2, true},
    };
}

/// `ball` reaches 1 from its centre at most.
void expectSameSolid(const Body& clean, const Collider& damaged, const Collider& ball,
                     Random& random) {
    constexpr double kClearance = 0.02;

    const Placement placement = randomPlacement(random, 3);
    const Placed<Collider> model(damaged, placement);
    const Scene scene({{damaged, placement}});
    const double growth = std::abs(glm::determinant(placement.linear()));
    EXPECT_NEAR(getVolume(model).value_or(0) / growth / clean.volume, 1,
                clean.has_shells_that_meet ? 2e-3 : 2e-5);

    for (int trial = 0; trial < 25; ++trial) {
        const Vec3 point = random.inCube(1.1);
        const double distance = distanceToMesh(clean.mesh, point);
        if (distance < kClearance) {
            continue;
        }
        const bool is_inside = windingNumberOf(clean.mesh, point) > 0.5;
        const Placed<Collider> probe(ball,
                                     Placement().scaled(distance / 2).moved(point).then(placement));
        ASSERT_EQ(isInside(scene, placement.pointToWorld(point)), is_inside);
        ASSERT_EQ(relate(model, probe, {.max_gap = 0}).relation,
                  is_inside ? Relation::Contains : Relation::Separate);
        ASSERT_EQ(collides(probe, model), is_inside);
    }
}

class DamagedSolid : public ::testing::TestWithParam<std::size_t> {};

TEST_P(DamagedSolid, GivesTheCleanInsideRelationAndVolume) {
    const Body body = cleanBodies().at(GetParam());
    const std::vector<Damage> damages = allDamages();
    const Collider ball = globe(1).collider();
    Random random(GetParam());

    // None, each alone, all together, and a seeded choice of the other sets.
    const unsigned all = (1U << damages.size()) - 1;
    for (unsigned chosen = 0; chosen <= all; ++chosen) {
        if (std::popcount(chosen) > 1 && chosen != all && random.integer(0, 4) > 0) {
            continue;
        }
        TestMesh mesh = body.mesh;
        std::string story = body.name;
        for (std::size_t index = 0; index < damages.size(); ++index) {
            if ((chosen >> index & 1) != 0) {
                mesh = damages[index].apply(mesh, random);
                story += ", " + damages[index].name;
            }
        }
        SCOPED_TRACE(story);
        expectSameSolid(body, mesh.collider(), ball, random);
    }
}

INSTANTIATE_TEST_SUITE_P(Bodies, DamagedSolid, ::testing::Range<std::size_t>(0, 6));

TEST(DamagedSolids, IntersectWhereTheyOverlapWithFlushSides) {
    Random random(9);
    for (const Damage& damage : allDamages()) {
        SCOPED_TRACE(damage.name);
        const Collider a = damage.apply(cube(3), random).collider();
        const Collider b = damage.apply(cube(2), random).collider();
        const auto relation_at = [&](double shift) {
            return relate(a, Placed(b, Placement().moved({shift, 0, 0})));
        };
        EXPECT_EQ(relation_at(0).relation, Relation::Intersecting);
        EXPECT_EQ(relation_at(2.5).relation, Relation::Separate);
        EXPECT_NEAR(relation_at(2).depth.value_or(1), 0, 1e-5);

        const Manifold overlap = relation_at(1.9);
        EXPECT_EQ(overlap.relation, Relation::Intersecting);
        EXPECT_NEAR(overlap.depth.value_or(0), 0.1, 1e-5);
        EXPECT_TRUE(isNear(overlap.normal, {1, 0, 0}, 1e-3));
    }
}

}  // namespace
}  // namespace kouten::test
