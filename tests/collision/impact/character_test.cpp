#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

constexpr double kWalkerRadius = 0.3;
constexpr double kWalkerSkin = 1e-3 * kWalkerRadius;

Capsule walkerAt(const Vec3& foot) {
    return {foot + Vec3(0, kWalkerRadius, 0), foot + Vec3(0, 1.5, 0), kWalkerRadius};
}

Vec3 footOf(const Capsule& walker) {
    return walker.from - Vec3(0, kWalkerRadius, 0);
}

TestMesh blockBetween(const Vec3& low, const Vec3& high, int cells = 1) {
    return cube(cells).placed(Placement().scaled((high - low) / 2.0).moved((low + high) / 2.0));
}

/// It rises toward +x from the origin.
TestMesh rampOf(double degrees) {
    return blockBetween({0, -1, -3}, {8, 0, 3}, 6)
        .placed(Placement().rotated({0, 0, 1}, degrees / 180 * std::numbers::pi));
}

Collider floorWith(TestMesh level) {
    level.add(blockBetween({-10, -1, -10}, {10, 0, 10}, 20));
    return level.collider();
}

CharacterMove walked(const Collider& level, const Vec3& foot, const Vec3& stride, int steps) {
    CharacterMove move{walkerAt(foot)};
    for (int step = 0; step < steps; ++step) {
        move = moveAndSlide(level, move.capsule, stride - Vec3(0, 0.01, 0));
    }
    return move;
}

TEST(Character, CrossesAFloorsInnerEdgesAndSlidesAlongAWallWithoutLosingGround) {
    const Collider level = floorWith(blockBetween({-10, 0, 2}, {10, 3, 3}, 15));
    const CharacterMove free = walked(level, {-8, 0, -5}, {0.05, 0, 0.02}, 300);
    EXPECT_TRUE(isNear(footOf(free.capsule), {7, kWalkerSkin, 1}, 1e-9));
    EXPECT_TRUE(isNear(free.ground.value().normal, {0, 1, 0}, 1e-12));

    const CharacterMove along = walked(level, {-8, 0, 0}, {0.05, 0, 0.05}, 300);
    EXPECT_TRUE(isNear(footOf(along.capsule), {7, kWalkerSkin, 1.7 - kWalkerSkin}, 1e-9));
}

TEST(Character, ClimbsAStepUpToItsHeightAtAnyPace) {
    for (const double pace : {0.003, 0.05, 0.7}) {
        for (const double height : {0.05, 0.2, 0.299, 0.31, 0.5}) {
            SCOPED_TRACE(::testing::Message() << pace << " up " << height);
            const Collider level = floorWith(blockBetween({0, 0, -3}, {5, height, 3}));
            const Vec3 foot = footOf(
                walked(level, {-0.6, 0, 0}, {pace, 0, 0}, static_cast<int>(1.5 / pace)).capsule);
            EXPECT_NEAR(foot.y, height < 0.3 ? height : 0, 2 * kWalkerSkin);
            EXPECT_EQ(foot.x > 0.3, height < 0.3);
        }
    }
}

TEST(Character, ClimbsAStepThatIsHigherThanItsRadius) {
    TestMesh level = blockBetween({0, 0, -3}, {5, 0.5, 3});
    level.add(blockBetween({2, 0, -3}, {5, 1.2, 3}));
    const Collider steps = floorWith(level);
    Capsule walker = walkerAt({-1, 0, 0});
    for (int step = 0; step < 400; ++step) {
        walker = moveAndSlide(steps, walker, {0.01, -0.01, 0}, {.step_height = 0.6}).capsule;
    }
    EXPECT_TRUE(isNear(footOf(walker), {1.7, 0.5, 0}, 3 * kWalkerSkin));
}

TEST(Character, FollowsStairsDownAndFallsOffALedge) {
    TestMesh stairs;
    for (int step = 0; step < 8; ++step) {
        stairs.add(blockBetween({0.3 * step, 0, -2}, {5, 0.2 * (step + 1), 2}));
    }
    const Collider level = floorWith(stairs);
    CharacterMove move = walked(level, {-1, 0, 0}, {0.04, 0, 0}, 120);
    EXPECT_NEAR(footOf(move.capsule).y, 1.6, 2 * kWalkerSkin);
    for (const double pace : {0.25, 0.3, 0.35, 0.6, 2.0}) {
        const int steps = static_cast<int>(std::ceil(4 / pace));
        EXPECT_NEAR(footOf(walked(level, {-1, 0, 0}, {pace, 0, 0}, steps).capsule).y, 1.6, 1e-3)
            << pace;
    }
    EXPECT_FALSE(walked(level, footOf(move.capsule), {0, 0, 0.1}, 25).ground);
    for (int step = 0; step < 120; ++step) {
        move = moveAndSlide(level, move.capsule, {-0.04, -0.01, 0});
        ASSERT_TRUE(move.ground) << step;
    }
    EXPECT_NEAR(footOf(move.capsule).y, 0, 2 * kWalkerSkin);
}

TEST(Character, HoldsOnAGentleSlopeAndNeitherClimbsNorHoldsOnASteepOne) {
    const Collider gentle = floorWith(rampOf(40));
    const Vec3 high = footOf(walked(gentle, {-1, 0, 0}, {0.05, 0, 0}, 100).capsule);
    EXPECT_GT(high.y, 1.5);
    EXPECT_TRUE(isNear(footOf(walked(gentle, high, {0, -0.1, 0}, 100).capsule), high, 1e-9));

    const Collider steep = floorWith(rampOf(50));
    EXPECT_LT(footOf(walked(steep, {-1, 0, 0}, {0.05, 0, 0}, 100).capsule).y, 0.01);
    EXPECT_LT(footOf(walked(steep, {2, 3, 0}, {0, -0.1, 0}, 100).capsule).y, 0.01);
}

TEST(Character, IsPushedOutOfAFloorAndStoppedByACeiling) {
    const Collider level = floorWith(blockBetween({-2, 2, -2}, {2, 3, 2}));
    const CharacterMove jump = moveAndSlide(level, walkerAt({0, -0.1, 0}), {0, 5, 0});
    EXPECT_TRUE(jump.hit_ceiling && !jump.ground);
    EXPECT_TRUE(isNear(footOf(jump.capsule), {0, 0.2 - kWalkerSkin, 0}, 1e-6));

    EXPECT_TRUE(isRefused("radius", [&] { moveAndSlide(level, {}, Vec3(0)); }));
    EXPECT_TRUE(
        isRefused("slope", [&] { moveAndSlide(level, jump.capsule, Vec3(0), {.max_slope = 45}); }));
}

TEST(Character, IsLiftedStraightByAPlatformEvenOnItsInnerEdge) {
    const Collider platform = blockBetween({-2, -1, -2}, {2, 0, 2}).collider();
    for (const double depth : {0.1, 0.25, 0.35, 0.8}) {
        for (const double x : {0.0, 0.1}) {
            const CharacterMove move =
                moveAndSlide(platform, walkerAt({x, -depth, 0}), {0, -0.01, 0});
            EXPECT_TRUE(isNear(footOf(move.capsule), {x, kWalkerSkin, 0}, 1e-9)) << depth;
        }
    }
}

TEST(Character, PassesThroughATunnelOfExactlyItsSize) {
    for (const double room : {0.0, 1e-4}) {
        TestMesh tunnel = blockBetween({-5, 1.8 + room, -2}, {5, 3, 2});
        tunnel.add(blockBetween({-5, 0, 0.3}, {5, 3, 2}));
        tunnel.add(blockBetween({-5, 0, -2}, {5, 3, -0.3 - room}));
        const Collider level = floorWith(tunnel);
        const Capsule walker = walked(level, {-3, 0, 0}, {0.1, 0, 0}, 40).capsule;
        EXPECT_TRUE(isNear(footOf(walker), {1, 0, 0}, kWalkerSkin));
        EXPECT_LE(relate(level, walker).relation, Relation::Touching);
    }
}

TEST(Character, Walks50000RandomStepsThroughALevelWithoutEndingOneInASurface) {
    Random random(5);
    TestMesh level = blockBetween({-6, 0, -6}, {6, 6, 6}, 6);
    level.add(rampOf(20).placed(at({1, 0, 4})));
    level.add(rampOf(60).placed(at({4, 0, -4})));
    level.add(globe(4, 0.2).placed(at({-3, 0, 3})));
    level.add(tiltedCylinders(random, 4, 12).placed(at({-3, 1, -3})));
    level.add(soup(random, 20).placed(at({0, 1, -4})));
    for (int index = 0; index < 12; ++index) {
        const Placement size =
            Placement().scaled({0.8, random.uniform(0.02, 0.6), 0.1 + 0.05 * index});
        level.add(
            cube().placed(size.rotated({0, 1, 0}, index).moved(random.inCube(5) * Vec3(1, 0, 1))));
    }
    const Collider surfaces = level.collider({.hollow = true});

    Capsule walker = walkerAt({0, 3, 0});
    Vec3 stride(0);
    double fall = 0;
    double distance = 0;
    for (int step = 0; step < 50'000; ++step) {
        if (step % 25 == 0) {
            stride = random.direction() * Vec3(1, 0, 1) * (step % 1000 == 0 ? 5 : 0.1);
            fall = step % 400 == 0 ? -0.12 : fall;
        }
        const CharacterMove move = moveAndSlide(surfaces, walker, stride - Vec3(0, fall, 0));
        fall = move.ground || move.hit_ceiling ? 0.005 : fall + 0.005;
        distance += std::min(glm::distance(walker.from, move.capsule.from), 0.1);
        walker = move.capsule;
        ASSERT_FALSE(collides(surfaces, walker)) << step;
        ASSERT_TRUE(std::abs(walker.from.x) < 6 && std::abs(walker.from.z) < 6 &&
                    walker.from.y > 0);
    }
    EXPECT_GT(distance, 2500);
}

}  // namespace
}  // namespace kouten::test
