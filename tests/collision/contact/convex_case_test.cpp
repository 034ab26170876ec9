#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include <kouten/collision/relate.h>

#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/tolerance.h"
#include "tests/collision/contact/brute_force.h"
#include "tests/collision/contact/random_shapes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

constexpr Vec3 kUp{0, 1, 0};

Manifold related(const Shape& a, const Shape& b) {
    return detail::relateConvex(a, b, detail::touchTolerance(a, b));
}

Obb cubeAt(const Vec3& center, double half_edge = 1) {
    return {.center = center, .half_extents = Vec3(half_edge)};
}

Placed<Hull> hullOf(const Obb& box) {
    std::vector<Vec3> corners;
    for (const LongVec& corner : skeletonOf(Obb{.half_extents = box.half_extents}, {}).vertices) {
        corners.emplace_back(corner);
    }
    return {Hull(corners), Placement(box.axes, box.center)};
}

/// A prism along y, from -1 to 1, whose corners lie on the unit circle.
Hull prismOf(int sides) {
    std::vector<Vec3> points;
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        points.emplace_back(std::cos(angle), -1, std::sin(angle));
        points.emplace_back(std::cos(angle), 1, std::sin(angle));
    }
    return Hull(points);
}

::testing::AssertionResult hasContactsOnA(const Manifold& manifold, const std::vector<Vec3>& points,
                                          double precision = 1e-14) {
    const auto is_found = [&](const Vec3& point) {
        return std::ranges::any_of(manifold.contacts, [&](const Contact& contact) {
            return glm::distance(contact.point_a, point) <= precision;
        });
    };
    if (manifold.contacts.size() == points.size() && std::ranges::all_of(points, is_found)) {
        return ::testing::AssertionSuccess();
    }
    auto failure = ::testing::AssertionFailure() << "the contacts are at";
    for (const Contact& contact : manifold.contacts) {
        failure << " " << contact.point_a;
    }
    return failure;
}

/// Expects a touch along y at the points, as given and under many rotations, scales and moves.
void expectRestsOn(const Shape& below, const Shape& above, const std::vector<Vec3>& points) {
    Random random(7);
    for (int round = 0; round < 60; ++round) {
        const double scale = round % 3 == 1 ? std::pow(10.0, random.uniform(-7, 7)) : 1;
        const Vec3 offset = random.direction() * (round % 3 == 2 ? 5e6 : scale);
        const Placement placement =
            round == 0 ? Placement() : randomTurn(random).scaled(scale).moved(offset);
        std::vector<Vec3> expected;
        expected.reserve(points.size());
        for (const Vec3& point : points) {
            expected.push_back(placement.pointToWorld(point));
        }

        const Manifold manifold = related(placed(below, placement), placed(above, placement));
        ASSERT_EQ(manifold.relation, Relation::Touching) << round;
        EXPECT_EQ(manifold.gap, 0);
        ASSERT_TRUE(isNear(manifold.normal, placement.normalToWorld(kUp), 1e-7)) << round;
        ASSERT_TRUE(hasContactsOnA(manifold, expected, 1e-7 * scale)) << round;
    }
}

TEST(ConvexCases, ABoxRestsOnABoxAtTheCornersOfTheirOverlap) {
    const Obb below = cubeAt({0, 0, 0});
    const Obb above = cubeAt({0.5, 2, 0.25});
    const std::vector<Vec3> corners{{-0.5, 1, -0.75}, {1, 1, -0.75}, {1, 1, 1}, {-0.5, 1, 1}};
    expectRestsOn(below, above, corners);
    expectRestsOn(hullOf(below), above, corners);
    expectRestsOn(hullOf(below), hullOf(above), corners);
}

TEST(ConvexCases, FlushBoxesRestOnAllFourCorners) {
    const std::vector<Vec3> corners{{-1, 1, -1}, {1, 1, -1}, {1, 1, 1}, {-1, 1, 1}};
    expectRestsOn(cubeAt({0, 0, 0}), cubeAt({0, 2, 0}), corners);
    expectRestsOn(hullOf(cubeAt({0, 0, 0})), hullOf(cubeAt({0, 2, 0})), corners);
}

TEST(ConvexCases, OtherShapesRestOnAFace) {
    const Obb floor = cubeAt({0, -1, 0});
    const Triangle triangle{Vec3(0, 0, 0), Vec3(0.5, 0, 0), Vec3(0, 0, 0.5)};
    const Obb on_edge{{0, std::sqrt(0.5), 0},
                      Placement().rotated({0, 0, 1}, std::numbers::pi / 4).linear(),
                      Vec3(0.5)};
    for (const Shape& below : {Shape(floor), Shape(hullOf(floor))}) {
        expectRestsOn(below, Sphere{{0.5, 2, 0}, 2}, {{0.5, 0, 0}});
        expectRestsOn(below, Capsule{{0, 0.5, 0}, {3, 0.5, 0}, 0.5}, {{0, 0, 0}, {1, 0, 0}});
        expectRestsOn(below, Capsule{{0, 0.5, 0}, {0, 2, 0}, 0.5}, {{0, 0, 0}});
        expectRestsOn(below, triangle, {triangle.begin(), triangle.end()});
        expectRestsOn(below, Triangle{triangle[0], triangle[1], kUp}, {triangle[0], triangle[1]});
        expectRestsOn(below, on_edge, {{0, 0, -0.5}, {0, 0, 0.5}});
        expectRestsOn(below, hullOf(on_edge), {{0, 0, -0.5}, {0, 0, 0.5}});
    }
}

TEST(ConvexCases, CapsulesMeetAtTwoPointsOnlyIfParallel) {
    const Capsule below{{0, -1, 0}, {2, -1, 0}, 1};
    expectRestsOn(below, Capsule{{1, 1, 0}, {5, 1, 0}, 1}, {{1, 0, 0}, {2, 0, 0}});
    expectRestsOn(below, Capsule{{1, 1, -1}, {1, 1, 1}, 1}, {{1, 0, 0}});
}

TEST(ConvexCases, ACapsuleRestsAlongAnEdge) {
    const Capsule above{{0, 0.5, 0}, {3, 0.5, 0}, 0.5};
    const Obb ridge{{0, -std::sqrt(2.0), 0},
                    Placement().rotated({1, 0, 0}, std::numbers::pi / 4).linear(),
                    Vec3(1)};
    expectRestsOn(ridge, above, {{0, 0, 0}, {1, 0, 0}});
    expectRestsOn(Triangle{Vec3(-1, 0, 0), Vec3(1, 0, 0), -kUp}, above, {{0, 0, 0}, {1, 0, 0}});
}

TEST(ConvexCases, ATiltedBoxHasADepthAtEachCorner) {
    const double angle = 0.01;
    const Obb tilted{{0, 0.4, 0}, Placement().rotated({0, 0, 1}, angle).linear(), Vec3(0.5)};
    const Manifold manifold = related(cubeAt({0, -2, 0}, 2), tilted);
    EXPECT_EQ(manifold.normal, kUp);
    std::vector<double> depths;
    for (const Contact& contact : manifold.contacts) {
        depths.push_back(contact.depth);
    }
    ASSERT_EQ(depths.size(), 4U);
    std::ranges::sort(depths);
    EXPECT_NEAR(depths[1], (std::cos(angle) - std::sin(angle)) / 2 - 0.4, 1e-15);
    EXPECT_NEAR(depths[2], (std::cos(angle) + std::sin(angle)) / 2 - 0.4, 1e-15);
}

TEST(ConvexCases, CoincidentShapesPartByTheirLeastWidth) {
    const Obb box{.half_extents = {3, 1, 2}};
    const Capsule capsule{{0, 0, 0}, {1, 2, 3}, 0.5};
    EXPECT_EQ(related(Sphere{kUp, 1}, Sphere{kUp, 2}).depth, 3);
    EXPECT_EQ(related(box, box).depth, 2);
    EXPECT_EQ(related(hullOf(box), hullOf(box)).depth, 2);
    EXPECT_EQ(related(capsule, capsule).depth, 1);
    EXPECT_NEAR(glm::dot(related(capsule, capsule).normal, capsule.to), 0, 1e-15);
    EXPECT_EQ(related(Sphere{kUp, 0}, Sphere{kUp, 0}).relation, Relation::Touching);
}

TEST(ConvexCases, TrianglesInOnePlaneTouch) {
    const Triangle outer{Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(0, 2, 0)};
    const Triangle inner{Vec3(0.25, 0.25, 0), Vec3(0.75, 0.25, 0), Vec3(0.25, 0.75, 0)};
    const Manifold within = related(outer, inner);
    EXPECT_EQ(within.relation, Relation::Touching);
    EXPECT_EQ(std::abs(within.normal.z), 1);
    EXPECT_TRUE(hasContactsOnA(within, {inner.begin(), inner.end()}));

    const Triangle beside{Vec3(2, 0, 0), Vec3(2, 2, 0), Vec3(0, 2, 0)};
    EXPECT_TRUE(hasContactsOnA(related(outer, beside), {outer[1], outer[2]}));
    EXPECT_NEAR(related(outer, movedBy(beside, {1, 0, 0})).gap, std::sqrt(0.5), 1e-15);
}

TEST(ConvexCases, ASphereOnATriangleLeavesByItsFront) {
    const Triangle triangle{Vec3(-1, 0, -1), Vec3(0, 0, 1), Vec3(1, 0, -1)};
    const Manifold manifold = related(triangle, Sphere{{0, 0, 0}, 0.25});
    EXPECT_EQ(manifold.normal, kUp);
    EXPECT_EQ(manifold.depth, 0.25);
}

TEST(ConvexCases, TheToleranceTellsTouchingForAShapeAMillionTimesSmaller) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        const Placement rotation = randomTurn(random);
        const Vec3 foot = random.inCube(0.9) * Vec3(1, 0, 1);
        const auto relation_at = [&](double gap) {
            const Obb large = cubeAt(-kUp);
            const Obb small = cubeAt(foot + kUp * (1e-6 + gap), 1e-6);
            const bool as_hulls = round % 2 == 0;
            return related(placed(as_hulls ? Shape(hullOf(large)) : large, rotation),
                           placed(as_hulls ? Shape(hullOf(small)) : small, rotation))
                .relation;
        };
        ASSERT_EQ(relation_at(5e-14), Relation::Separate);
        ASSERT_EQ(relation_at(0), Relation::Touching);
        ASSERT_EQ(relation_at(-5e-14), Relation::Intersecting);
    }
}

TEST(ConvexCases, ATinyBoxRestsOnFourCorners) {
    const Obb floor = cubeAt(-kUp);
    const Obb tiny = cubeAt({0.3, 1e-6, 0.6}, 1e-6);
    Random random(6);
    for (int round = 0; round < 200; ++round) {
        const Placement rotation = randomTurn(random);
        const Shape below = (round & 1) == 0 ? Shape(floor) : hullOf(floor);
        const Shape above = (round & 2) == 0 ? Shape(tiny) : hullOf(tiny);
        const Manifold manifold = related(placed(below, rotation), placed(above, rotation));
        ASSERT_EQ(manifold.contacts.size(), 4U) << round;
        ASSERT_TRUE(isNear(manifold.normal, rotation.directionToWorld(kUp), 1e-7));
    }
}

TEST(ConvexCases, HullsWhoseOwnCoordinatesAreFarOutKeepTheirDigits) {
    const auto survey_hull = [](const Vec3& center) {
        std::vector<Vec3> corners;
        for (const LongVec& corner : skeletonOf(cubeAt(center), {}).vertices) {
            corners.emplace_back(corner);
        }
        return Hull(corners);
    };
    const Placed<Hull> first(survey_hull(Vec3(5e6)));
    const Hull second = survey_hull(Vec3(5e6) + 2.0 * kUp);
    const auto shifted = [&](double y) { return Placed<Hull>(second, Placement().moved(kUp * y)); };
    EXPECT_NEAR(related(first, shifted(0.1)).gap, 0.1, 1e-15);
    EXPECT_NEAR(related(first, shifted(-0.1)).depth.value_or(0), 0.1, 1e-15);
}

TEST(ConvexCases, ABoxWithAxesFromFloatIsTakenAsGiven) {
    Random random(4);
    for (int round = 0; round < 100; ++round) {
        const Obb box{{0, 0, 0}, Mat3(glm::mat<3, 3, float>(randomTurn(random).linear())), Vec3(1)};
        for (const Shape& other :
             {Shape(Sphere{random.inCube(2), 0.5}), Shape(cubeAt(random.inCube(3)))}) {
            const Manifold manifold = related(box, other);
            ASSERT_NEAR(manifold.gap - manifold.depth.value_or(1),
                        signedDistance(skeletonOf(box, {}), skeletonOf(other, {})), 1e-13);
        }
    }
}

TEST(ConvexCases, PrismsWithManySidesRestOnWidelySpreadContacts) {
    const Hull prism = prismOf(500);
    const Manifold stacked =
        related(Placed<Hull>(prism), Placed<Hull>(prism, Placement().moved({0, 2, 0})));
    EXPECT_EQ(stacked.relation, Relation::Touching);
    EXPECT_EQ(stacked.normal, kUp);
    ASSERT_EQ(stacked.contacts.size(), 4U);
    for (std::size_t first = 0; first < 4; ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            EXPECT_GT(
                glm::distance(stacked.contacts[first].point_a, stacked.contacts[second].point_a),
                1.2);
        }
    }
}

TEST(ConvexCases, APointInARoundHullFindsTheNearestOfItsManyFaces) {
    Random random(5);
    std::vector<Vec3> points(3000);
    std::ranges::generate(points, [&] { return random.direction(); });
    const Hull ball(points);

    for (const Vec3& query : {Vec3(0), Vec3(1e-4, 0, 0), Vec3(0.3, 0.2, -0.5)}) {
        double expected = -2;
        for (const auto& [first, second, third] : ball.triangles()) {
            const Vec3& corner = ball.vertices()[first];
            const Vec3 normal = glm::normalize(
                glm::cross(ball.vertices()[second] - corner, ball.vertices()[third] - corner));
            expected = std::max(expected, glm::dot(normal, query - corner));
        }
        EXPECT_NEAR(detail::nearestOnConvex(Placed<Hull>(ball), query).distance, expected, 1e-13);
    }
}

TEST(ConvexCases, TheNearestPointHasAnOutwardNormalAndASignedDistance) {
    const auto inside = detail::nearestOnConvex(cubeAt({0, 0, 0}), {0.25, 0.5, 0});
    EXPECT_EQ(inside.point, Vec3(0.25, 1, 0));
    EXPECT_EQ(inside.normal, kUp);
    EXPECT_EQ(inside.distance, -0.5);

    const auto outside = detail::nearestOnConvex(Capsule{{0, 0, 0}, {2, 0, 0}, 1}, {1, 3, 0});
    EXPECT_EQ(outside.point, Vec3(1, 1, 0));
    EXPECT_EQ(outside.normal, kUp);
    EXPECT_EQ(outside.distance, 2);
}

TEST(ConvexCases, MirroringSwapsAllThatNamesASide) {
    const Contact contact{{1, 0, 0}, {2, 0, 0}, kUp, 0.5, 3, 4};
    const Manifold mirror = swapped({.relation = Relation::Contains,
                                     .point_a = contact.point_a,
                                     .point_b = contact.point_b,
                                     .normal = kUp,
                                     .contacts = {contact}});
    EXPECT_EQ(mirror.relation, Relation::Contained);
    EXPECT_EQ(mirror.point_a, contact.point_b);
    EXPECT_EQ(mirror.normal, -kUp);
    EXPECT_FALSE(std::signbit(mirror.normal.x));
    EXPECT_EQ(mirror.contacts[0], (Contact{{2, 0, 0}, {1, 0, 0}, -kUp, 0.5, 4, 3}));
    EXPECT_EQ(swapped(mirror).relation, Relation::Contains);
}

}  // namespace
}  // namespace kouten::test
