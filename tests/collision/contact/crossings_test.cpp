#include <algorithm>
#include <map>
#include <numbers>
#include <tuple>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

bool closeIntoLoops(const std::vector<Crossing>& crossings) {
    std::map<std::tuple<double, double, double>, int> balance;
    for (const auto& [from, to, triangle_a, triangle_b] : crossings) {
        ++balance[{from.x, from.y, from.z}];
        --balance[{to.x, to.y, to.z}];
    }
    return std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; });
}

double lengthOf(const std::vector<Crossing>& crossings) {
    double length = 0;
    for (const Crossing& crossing : crossings) {
        length += glm::distance(crossing.from, crossing.to);
    }
    return length;
}

void checkCurve(const TestMesh& a, const Placement& place_a, const TestMesh& b,
                const Placement& place_b) {
    const Placed<Collider> model_a(a.collider(), place_a);
    const Placed<Collider> model_b(b.collider({.quality = TreeQuality::High}), place_b);
    const std::vector<Crossing> crossings = getCrossings(model_a, model_b);
    EXPECT_TRUE(closeIntoLoops(crossings));
    EXPECT_NEAR(lengthOf(getCrossings(model_b, model_a)), lengthOf(crossings), 1e-12);

    const TestMesh world_a = a.placed(place_a);
    const TestMesh world_b = b.placed(place_b);
    for (const Crossing& crossing : crossings) {
        for (const Vec3& end : {crossing.from, crossing.to}) {
            ASSERT_LE(gapToTriangle(world_a.corners(crossing.triangle_a), end), 1e-14);
            ASSERT_LE(gapToTriangle(world_b.corners(crossing.triangle_b), end), 1e-14);
        }
    }
}

TEST(Crossings, LieOnBothSurfacesAndCloseIntoLoops) {
    Random random(5);
    for (int trial = 0; trial < 20; ++trial) {
        checkCurve(globe(5, 0.3), randomPlacement(random, 0.5), globe(4, 0.3),
                   randomPlacement(random, 0.5));
    }
}

TEST(Crossings, CloseWhereFacesEdgesAndCornersCoincide) {
    Random random(6);
    for (int trial = 0; trial < 40; ++trial) {
        const Vec3 shift(random.integer(-3, 3), random.integer(-2, 2), random.integer(-1, 1));
        const Placement scene = trial % 2 == 0 ? Placement() : Placement().rotated({1, 2, 3}, 0.7);
        checkCurve(cube(2), scene, cube(1 + trial % 4), at(shift / 2.0).then(scene));
        EXPECT_GT(lengthOf(getCrossings(cube(2).collider(), {cube().collider(), at(shift / 2.0)})),
                  1);
    }
}

TEST(Crossings, CloseAcrossATriangleWithoutArea) {
    // One face of a tetrahedron is split at the middle of an edge, and a sliver fills the seam.
    const auto [a, b, c, d] =
        std::array{Vec3(-1, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
    const Vec3 middle(0);
    TestMesh seamed;
    for (const Triangle& face :
         {Triangle{a, c, middle}, Triangle{middle, c, b}, Triangle{a, middle, b}, Triangle{a, b, d},
          Triangle{b, c, d}, Triangle{c, a, d}}) {
        seamed.add(face);
    }

    Random random(8);
    for (int trial = 0; trial < 10; ++trial) {
        const Placement rotation = Placement().rotated(random.direction(), 1);
        checkCurve(seamed, trial % 2 == 0 ? Placement() : rotation, cube(), rotation.scaled(0.3));
    }
}

TEST(Crossings, APlaneCutsAGlobeInACircleThatRunsAlongTheCrossProduct) {
    const Placed<Collider> plane(sheet(3).collider(), at({0, 0.6, 0}, 2));
    const std::vector<Crossing> circle = getCrossings(globe(32).collider(), plane);
    EXPECT_NEAR(lengthOf(circle), 2 * std::numbers::pi * 0.8, 0.005);
    for (const Crossing& crossing : circle) {
        EXPECT_GE(glm::dot(glm::cross(crossing.from, Vec3(0, 1, 0)), crossing.to - crossing.from),
                  0);
    }
}

TEST(Crossings, ModelsThatOnlyTouchHaveNone) {
    const Collider box = cube(2).collider();
    for (const double side : {-2.0, 2.0}) {
        EXPECT_TRUE(getCrossings(box, {box, at({side, 0.5, 0})}).empty());
    }
}

}  // namespace
}  // namespace kouten::test
