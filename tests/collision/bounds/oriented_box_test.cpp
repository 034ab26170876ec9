#include <algorithm>

#include <gtest/gtest.h>

#include <kouten/collision.h>

#include "core/src/geometry/vectors.h"
#include "tests/collision/bounds/point_sets.h"
#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

double obbVolume(const Obb& box) {
    return 8 * box.half_extents.x * box.half_extents.y * box.half_extents.z;
}

/// Fits a box, and checks all that is promised of it but its size.
Obb checkedObb(const Points& points) {
    const Obb box = orientedBoundingBox(points);
    EXPECT_TRUE(isNear(glm::cross(box.axes[0], box.axes[1]), box.axes[2], 1e-14));
    EXPECT_TRUE(isNear(glm::cross(box.axes[1], box.axes[2]), box.axes[0], 1e-14));
    EXPECT_NEAR(glm::determinant(box.axes), 1, 1e-14);
    EXPECT_GE(box.half_extents.x, box.half_extents.y);
    EXPECT_GE(box.half_extents.y, box.half_extents.z);
    EXPECT_TRUE(std::ranges::all_of(points, [&](const Vec3& point) {
        return glm::max(glm::abs((point - box.center) * box.axes), box.half_extents) ==
               box.half_extents;
    }));
    return box;
}

Vec3 extentsIn(const Points& points, const Mat3& frame) {
    Vec3 low(kInfinity);
    Vec3 high(-kInfinity);
    for (const Vec3& point : points) {
        low = glm::min(low, point * frame);
        high = glm::max(high, point * frame);
    }
    return high - low;
}

/// The least volume that random descents from many random rotations reach.
double leastVolumeByDescents(const Points& points, Random& random) {
    const auto volume_in = [&](const Placement& rotation) {
        const Vec3 size = extentsIn(points, rotation.linear());
        return size.x * size.y * size.z;
    };
    double least = kInfinity;
    for (int start = 0; start < 40; ++start) {
        Placement rotation = randomTurn(random);
        double volume = volume_in(rotation);
        for (int step = 0; step < 300; ++step) {
            const Vec3 axis = step % 2 == 0 ? random.direction() : rotation.linear()[step % 3];
            const Placement next = rotation.rotated(
                axis, random.uniform(-1, 1) * std::pow(10, random.uniform(-4, 0) * step / 300));
            if (const double next_volume = volume_in(next); next_volume < volume) {
                rotation = next;
                volume = next_volume;
            }
        }
        least = std::min(least, volume);
    }
    return least;
}

TEST(OrientedBox, IsExactForABoxHoweverItIsPlaced) {
    Random random(1);
    for (const Vec3& half :
         {Vec3(1), Vec3(3, 2, 1), Vec3(1.001, 1, 0.999), Vec3(1, 1, 1e-5), Vec3(1, 2e-4, 1e-4)}) {
        for (const Placement& place : scalesAndPlaces()) {
            const Placement placement =
                Placement().scaled(half).then(randomTurn(random)).then(place);
            const Obb box = checkedObb(cube(3).placed(placement).positions);
            const double scale = place.linear()[0][0];
            const double tolerance = 1e-14 * (scale + glm::length(place.translation()));
            EXPECT_TRUE(isNear(box.half_extents, half * scale, tolerance));
            EXPECT_TRUE(isNear(box.center, place.translation(), tolerance));
        }
    }
    EXPECT_EQ(orientedBoundingBox(cube().positions).axes, Mat3(1));
}

TEST(OrientedBox, OfARegularTetrahedronIsFlushWithNoFace) {
    // Its edges are diagonals of the faces of a cube. A box that is flush with a face is twice as
    // big.
    Random random(2);
    const Points corners{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (int trial = 0; trial < 5; ++trial) {
        EXPECT_NEAR(obbVolume(checkedObb(placedPoints(corners, randomTurn(random)))), 8, 1e-9);
    }
}

TEST(OrientedBox, IsWithinOnePercentOfASearchByDescents) {
    Random random(3);
    const std::array shapes{Vec3(1), Vec3(1, 0.7, 0.4), Vec3(1, 1, 0.02), Vec3(1, 0.02, 0.02)};
    for (int trial = 0; trial < 16; ++trial) {
        const int count = 4 + trial / 4 * trial / 2;
        const Placement placement = Placement().scaled(shapes[trial % 4]).then(randomTurn(random));
        const Points points = placedPoints(pointsOnSphere(random, count), placement);
        const double volume = obbVolume(checkedObb(points));
        const double searched = leastVolumeByDescents(points, random);
        EXPECT_LE(volume, searched * 1.01) << trial;
        EXPECT_LE(searched, volume * 1.1) << "the search is too weak to judge trial " << trial;
    }
}

TEST(OrientedBox, FitsRoundShapes) {
    Random random(4);
    const auto volume_of = [&](const Points& points, const Vec3& half) {
        const Placement placement = Placement().scaled(half).then(randomTurn(random));
        return obbVolume(checkedObb(placedPoints(points, placement))) /
               (8 * half.x * half.y * half.z);
    };
    for (const Vec3& half : {Vec3(1), Vec3(3, 2, 1), Vec3(1, 1, 1e-6), Vec3(1e-6, 1e-6, 1)}) {
        EXPECT_NEAR(volume_of(globe(16).positions, half), 1, 0.01) << half;
        EXPECT_NEAR(volume_of(rings(100, {-1, 1}), half), 1, 0.01) << half;
    }
}

TEST(OrientedBox, OfAConeWithManySidesIsWithinOnePercentOfASearchByDescents) {
    Random random(8);
    for (const double height : {0.5, 3.0}) {
        Points cone = rings(400, {0});
        cone.emplace_back(0, 0, height);
        const Points points = placedPoints(cone, randomTurn(random));
        EXPECT_LE(obbVolume(checkedObb(points)), leastVolumeByDescents(points, random) * 1.01);
    }
}

TEST(OrientedBox, OfFlatPointsIsTheirSmallestRectangle) {
    Random random(5);
    for (int trial = 0; trial < 20; ++trial) {
        Points points = pointsOnSphere(random, 3 + trial * trial);
        for (Vec3& point : points) {
            point *= Vec3(1, 0.8, 0);
        }
        double least = kInfinity;
        for (int step = 0; step < 500; ++step) {
            const Vec3 size = extentsIn(
                points, Placement().rotated({0, 0, 1}, step * std::numbers::pi / 1000).linear());
            least = std::min(least, size.x * size.y);
        }

        const Vec3 half = checkedObb(placedPoints(points, randomTurn(random))).half_extents;
        EXPECT_LE(4 * half.x * half.y, least + 1e-13);
        EXPECT_LE(half.z, 1e-14);
    }
}

TEST(OrientedBox, OfALineOrAPointHasNoBreadth) {
    const Obb line = checkedObb({{1, 2, 2}, {0, 0, 0}, {4, 8, 8}, {2, 4, 4}});
    EXPECT_TRUE(isNear(line.half_extents, {6, 0, 0}, 1e-14));
    EXPECT_TRUE(isNear(line.center, {2, 4, 4}, 1e-14));

    const Obb point = checkedObb({{1, 2, 3}, {1, 2, 3}});
    EXPECT_EQ(point.center, Vec3(1, 2, 3));
    EXPECT_EQ(point.half_extents, Vec3(0));
    EXPECT_TRUE(isRefused("at least one point", [] { orientedBoundingBox(Points{}); }));
}

TEST(OrientedBox, OfAHullIsThatOfItsPoints) {
    Random random(6);
    const Points points = pointsInCube(random, 100);
    EXPECT_TRUE(isNear(orientedBoundingBox(Hull(points)).half_extents,
                       orientedBoundingBox(points).half_extents, 1e-14));
}

/// A sphere round some points is the smallest if no move of its centre brings it nearer to all
/// those that lie on it.
TEST(BoundingSphere, CannotBeShrunkByMovingItsCentre) {
    Random random(7);
    for (int trial = 0; trial < 100; ++trial) {
        const Points points =
            placedPoints(pointsInCube(random, 2 + trial), randomPlacement(random, 3));
        const Sphere sphere = boundingSphere(points);
        const auto radius_round = [&](const Vec3& center) {
            double radius = 0;
            for (const Vec3& point : points) {
                radius = std::max(radius, glm::distance(point, center));
            }
            return radius;
        };
        ASSERT_EQ(radius_round(sphere.center), sphere.radius);
        for (int move = 0; move < 100; ++move) {
            ASSERT_GE(radius_round(sphere.center + random.direction() * 1e-8),
                      sphere.radius * (1 - 1e-12));
        }
    }
}

}  // namespace
}  // namespace kouten::test
