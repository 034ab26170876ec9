#include <algorithm>
#include <map>
#include <thread>

#include <gtest/gtest.h>

#include <kouten/collision.h>

#include "collision/src/fitting/grid_plane.h"
#include "collision/src/shapes/hull_data.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"
#include "tests/collision/bounds/point_sets.h"
#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Some tens of roundings of the points' coordinates.
double hullAllowance(const Points& points) {
    const Aabb box = boundingBox(points);
    return 64 * kRoundoff * (glm::length(box.min) + glm::length(box.max));
}

Triangle hullTriangle(const Hull& hull, const TriangleIndices& corners) {
    return {hull.vertices()[corners[0]], hull.vertices()[corners[1]], hull.vertices()[corners[2]]};
}

/// Each edge is run as often one way as the other, and the triangles enclose the hull's volume.
void expectClosedAndOutward(const Hull& hull) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    double volume = 0;
    for (const TriangleIndices& corners : hull.triangles()) {
        for (int i = 0; i < 3; ++i) {
            balance[std::minmax(corners[i], corners[(i + 1) % 3])] +=
                corners[i] < corners[(i + 1) % 3] ? 1 : -1;
        }
        const auto [a, b, c] = hullTriangle(hull, corners);
        volume += glm::dot(glm::cross(b - a, c - a), a - hull.vertices().back()) / 6;
    }
    EXPECT_TRUE(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
    const Aabb box = boundingBox(hull.vertices());
    const double diagonal = glm::distance(box.min, box.max);
    EXPECT_NEAR(
        volume, hull.volume(),
        1e-13 * std::pow(diagonal, 3) + detail::Access::dataOf(hull).dent * diagonal * diagonal);
}

/// No point lies beyond the vertex that a climb finds, even from the middle of the opposite face.
void expectClimbsToTheTop(const Hull& hull, const Points& points, Random& random) {
    const auto last = [](const auto& list) { return static_cast<int>(list.size()) - 1; };
    const double allowance = hullAllowance(points);
    for (int trial = 0; trial < 30; ++trial) {
        Vec3 direction = random.direction();
        std::uint32_t start = random.integer(0, last(hull.vertices()));
        if (trial % 3 != 0 && !hull.triangles().empty()) {
            const auto corners = hull.triangles()[random.integer(0, last(hull.triangles()))];
            direction = unitNormal(hullTriangle(hull, corners)) * (trial % 3 == 1 ? 1.0 : -1.0);
            start = corners[0];
        }

        const Vec3 top = hull.vertices()[detail::Access::dataOf(hull).support(direction, start)];
        double beyond = 0;
        for (const Vec3& point : points) {
            beyond = std::max(beyond, glm::dot(point - top, direction));
        }
        ASSERT_LE(beyond, allowance) << "along " << direction;
    }
}

Hull checkedHull(const Points& points, Random& random) {
    const Hull hull(points);
    expectClosedAndOutward(hull);
    expectClimbsToTheTop(hull, points, random);
    return hull;
}

/// The corners of a solid with small whole coordinates, sorted. The sum of the normals of all the
/// supporting planes through a corner has that corner alone on top.
Points cornersByBruteForce(Points points) {
    std::ranges::sort(points, isPointBefore);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const auto count_as_high = [&](const Vec3& base, const Vec3& up, double height) {
        return std::ranges::count_if(
            points, [&](const Vec3& point) { return glm::dot(point - base, up) >= height; });
    };

    Points corners;
    for (const Vec3& a : points) {
        Vec3 up(0);
        for (const Vec3& b : points) {
            for (const Vec3& c : points) {
                const Vec3 normal = glm::cross(b - a, c - a);
                up += count_as_high(a, normal, 1) == 0 ? normal : Vec3(0);
            }
        }
        if (count_as_high(a, up, 0) == 1) {
            corners.push_back(a);
        }
    }
    return corners;
}

TEST(Hull, OfACubeHasEightCornersHoweverItIsCutAndPlaced) {
    Random random(1);
    for (const int cells : {1, 2, 5, 16}) {
        for (const Placement& place : scalesAndPlaces()) {
            for (int rotation = 0; rotation < 5; ++rotation) {
                const Placement placement = rotation == 0 ? place : randomTurn(random).then(place);
                const Hull hull = checkedHull(cube(cells).placed(placement).positions, random);
                EXPECT_EQ(hull.vertices().size(), 8U);
                EXPECT_EQ(hull.triangles().size(), 12U);
                EXPECT_NEAR(hull.volume() / std::pow(place.linear()[0][0], 3), 8, 1e-7);
            }
        }
    }
}

TEST(Hull, OfAThinPlateOrRodHasEightCorners) {
    Random random(16);
    for (const Vec3& half : {Vec3(1, 1, 1e-3), Vec3(1, 1, 1e-9), Vec3(1, 1e-7, 1e-7)}) {
        const Placement placement = Placement().scaled(half).then(randomTurn(random));
        EXPECT_EQ(checkedHull(cube(8).placed(placement).positions, random).vertices().size(), 8U);
    }
}

TEST(Hull, KeepsEveryPointOfASphereInItsOrder) {
    Random random(2);
    for (const Placement& place : scalesAndPlaces()) {
        const Points points = placedPoints(pointsOnSphere(random, 500), place);
        const Hull hull = checkedHull(points, random);
        EXPECT_TRUE(std::ranges::equal(hull.vertices(), points));
        EXPECT_EQ(hull.triangles().size(), 2 * points.size() - 4);
    }
}

TEST(Hull, HasEveryPointBehindEveryTriangle) {
    Random random(3);
    const Points points = pointsInCube(random, 500);
    const Hull hull = checkedHull(points, random);
    for (const TriangleIndices& corners : hull.triangles()) {
        const Triangle triangle = hullTriangle(hull, corners);
        EXPECT_TRUE(std::ranges::none_of(
            points, [&](const Vec3& point) { return sideOfPlane(triangle, point) > 0; }));
    }
}

TEST(Hull, OfFlatPointsIsAPolygonWithTwoSides) {
    Random random(4);
    Points square = cube(6).positions;
    for (Vec3& point : square) {
        point.z = 0;
    }
    for (const Placement& place : scalesAndPlaces()) {
        for (int rotation = 0; rotation < 10; ++rotation) {
            const Placement placement = rotation == 0 ? place : randomTurn(random).then(place);
            const Hull hull = checkedHull(placedPoints(square, placement), random);
            EXPECT_EQ(hull.vertices().size(), 4U);
            EXPECT_EQ(hull.triangles().size(), 4U);
            EXPECT_EQ(hull.volume(), 0);

            const Hull disc = checkedHull(placedPoints(rings(100, {0}), placement), random);
            EXPECT_EQ(disc.vertices().size(), 100U);
        }
    }
}

TEST(Hull, OfPointsOnALineIsItsEnds) {
    Random random(5);
    const Points line{{0.3, 0, 0}, {1, 0, 0}, {0.7, 0, 0}, {-2, 0, 0}, {1, 0, 0}, {-1.1, 0, 0}};
    for (const Placement& place : scalesAndPlaces()) {
        const Points points = placedPoints(line, randomTurn(random).then(place));
        const Hull hull = checkedHull(points, random);
        EXPECT_TRUE(std::ranges::equal(hull.vertices(), Points{points[1], points[3]}));
        EXPECT_TRUE(hull.triangles().empty());
    }
}

TEST(Hull, OfTwoOrThreePointsKeepsThemAtAnyScale) {
    Random random(15);
    for (const double scale : {1e50, 1e-170, 1e-300, 1e-315}) {
        for (const int count : {2, 3}) {
            Points points = pointsOnSphere(random, count);
            for (Vec3& point : points) {
                point *= scale;
            }
            EXPECT_TRUE(std::ranges::equal(Hull(points).vertices(), points)) << scale;
        }
    }
}

TEST(Hull, OfOnePointIsThatPoint) {
    Random random(6);
    const Hull hull = checkedHull(Points(3, {1, 2, 3}), random);
    EXPECT_TRUE(std::ranges::equal(hull.vertices(), Points{{1, 2, 3}}));
    EXPECT_EQ(hull.volume(), 0);
}

TEST(Hull, KeepsTheRimOfWafersAndTheTipsOfNeedles) {
    Random random(7);
    for (int exponent = 1; exponent <= 18; ++exponent) {
        const double thin = std::pow(10.0, -exponent);
        for (const Vec3& shape : {Vec3(1, 1, thin), Vec3(1, thin, thin), Vec3(1, 1e-4, thin)}) {
            SCOPED_TRACE(::testing::Message() << shape);
            const Placement placement = Placement().scaled(shape).then(randomTurn(random));
            checkedHull(placedPoints(pointsOnSphere(random, 200), placement), random);
            checkedHull(placedPoints(rings(40, {-1, 0, 1}), placement), random);
        }
    }
}

TEST(Hull, IsClimbedAcrossFacesThatAreFlatButForRounding) {
    Random random(8);
    for (const double roughness : {1e-16, 1e-15, 1e-14, 1e-13, 1e-11}) {
        SCOPED_TRACE(roughness);
        for (Points points : {cube(10).positions, rings(150, {-1, 0, 1})}) {
            for (Vec3& point : points) {
                point += random.inCube(roughness);
            }
            checkedHull(placedPoints(points, randomTurn(random)), random);
        }
    }
}

/// Whole coordinates put many points exactly in one plane or on one line, and some in one place.
TEST(Hull, HasTheCornersThatBruteForceFindsAmongGridPoints) {
    Random random(10);
    for (int trial = 0; trial < 100; ++trial) {
        Points points(10 + trial / 4);
        for (Vec3& point : points) {
            point = glm::round(random.inCube(1.4 + trial % 3)) + 0.0;
        }
        const Points corners = cornersByBruteForce(points);

        const Hull hull = checkedHull(points, random);
        Points vertices(hull.vertices().begin(), hull.vertices().end());
        std::ranges::sort(vertices, isPointBefore);
        EXPECT_EQ(vertices, corners) << trial;

        const Hull rotated = checkedHull(placedPoints(points, randomTurn(random)), random);
        EXPECT_EQ(rotated.vertices().size(), corners.size()) << trial;
    }
}

TEST(Hull, OfAFinelyCutPrismHasItsRimsAndNothingElse) {
    constexpr int kSides = 4000;
    Random random(12);
    Points points = rings(kSides, {0, -1, 1});
    for (int i = 0; i < 2000; ++i) {
        points.push_back(random.inCube(0.7) * Vec3(1, 1, 0) + Vec3(0, 0, i % 2 == 0 ? 1 : -1));
    }
    for (const Placement& placement : {Placement(), randomTurn(random)}) {
        const Points placed = placedPoints(points, placement);
        const Hull hull = checkedHull(placed, random);
        EXPECT_TRUE(std::ranges::equal(hull.vertices(),
                                       std::span(placed).subspan(kSides, std::size_t{2} * kSides)));
        EXPECT_NEAR(hull.volume(), kSides * std::sin(2 * std::numbers::pi / kSides), 1e-11);
    }
}

TEST(Hull, TakesCornersThatDifferByRoundingAsOne) {
    Random random(13);
    for (int trial = 0; trial < 20; ++trial) {
        Points points;
        for (const Vec3& point : cube(4).placed(randomTurn(random)).positions) {
            for (int copy = 0; copy < 3; ++copy) {
                points.push_back(point + random.inCube(4 * kRoundoff));
            }
        }
        EXPECT_EQ(checkedHull(points, random).vertices().size(), 8U) << trial;
    }
}

TEST(GridPlane, HasExactSignsUpToTheEdgeOfTheGrid) {
    Random random(14);
    const double reach = std::ldexp(1, detail::kHullGridBits);
    for (int trial = 0; trial < 3000; ++trial) {
        const auto grid_point = [&] { return glm::round(random.inCube(reach / 4)) * 4.0; };
        const Vec3 a = grid_point();
        const Vec3 b = grid_point();
        const Vec3 c = trial % 2 == 0 ? grid_point() : (a + b) / 2.0 + Vec3(2, 0, -2);
        const Vec3 point = a / 2.0 + (trial % 3 == 0 ? b : c) / 2.0 + glm::round(random.inCube(1));

        const detail::GridPlane plane(a, b, c);
        ASSERT_EQ(glm::sign(plane.scaledHeight(point)), sideOfPlane({a, b, c}, point));
        ASSERT_TRUE(isNear(plane.unitNormal(), unitNormal({a, b, c}), 1e-14));
    }
}

TEST(Hull, TakesAFaceWithThousandsOfCorners) {
    Random random(11);
    Points cone = rings(3000, {0});
    cone.emplace_back(0, 0, 3);
    const Hull hull = checkedHull(placedPoints(cone, randomTurn(random)), random);
    EXPECT_EQ(hull.vertices().size(), cone.size());
    EXPECT_NEAR(hull.volume(), 1500 * std::sin(2 * std::numbers::pi / 3000), 1e-11);
}

TEST(Hull, CanBeBuiltOnSeveralThreadsAtOnce) {
    Random random(9);
    const Points points = pointsOnSphere(random, 1000);
    double other_volume = 0;
    std::thread other([&] { other_volume = Hull(points).volume(); });
    const double volume = Hull(points).volume();
    other.join();
    EXPECT_EQ(volume, other_volume);
}

TEST(Hull, RefusesBadPoints) {
    EXPECT_TRUE(isRefused("at least one point", [] { Hull(Points{}); }));
    EXPECT_TRUE(isRefused("finite", [] { Hull(Points{{0, 0, 0}, {1, NAN, 0}}); }));
}

}  // namespace
}  // namespace kouten::test
