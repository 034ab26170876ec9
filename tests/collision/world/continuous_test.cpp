#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

/// Each has a face in the plane x = 0, toward -x.
std::vector<Shape> thinWalls() {
    const TestMesh slab = cube().placed(Placement().scaled({0.005, 2, 2}).moved({0.005, 0, 0}));
    return {Obb{{0.005, 0, 0}, Mat3(1), {0.005, 2, 2}}, Placed(slab.collider()),
            Placed(Hull(slab.positions)), Triangle{{{0, -2, -2}, {0, -2, 2}, {0, 2, 0}}}};
}

TEST(Continuous, AJumpThroughAThinWallIsReportedOnlyAboveTheThreshold) {
    for (const Shape& shape : thinWalls()) {
        for (const double threshold : {0.0, 0.05, 10.0, 11.0}) {
            World world;
            const ObjectId wall = world.add({shape});
            const ObjectId ball = world.add(ballAt({-5, 0, 0}, 0.5));
            world.setSweep(ball, 0.25, threshold);
            world.detect();
            world.move(ball, at({5, 0, 0}));

            const Detection& detection = world.detect();
            EXPECT_TRUE(detection.collisions.empty());
            ASSERT_EQ(detection.swept.size(), threshold == 0.05 ? 1U : 0U);
            for (const auto& [swept, other, hit] : detection.swept) {
                EXPECT_TRUE(swept == ball && other == wall && hit.object == wall.index);
                EXPECT_NEAR(hit.fraction, 0.475, 1e-12);
                EXPECT_TRUE(isNear(hit.point, {0, 0, 0}, 1e-12));
                EXPECT_TRUE(isNear(hit.normal, {-1, 0, 0}, 1e-12));
            }
            EXPECT_TRUE(world.detect().swept.empty());
        }
    }
}

TEST(Continuous, FiltersTeleportsAndNewShapesSweepNothing) {
    World world;
    const ObjectId wall = world.add({thinWalls()[0]});
    const ObjectId ball = world.add({Sphere{.radius = 1}, at({-5, 0, 0}), {}, 0, 1, 0.1});
    world.teleport(ball, at({5, 0, 0}));
    EXPECT_TRUE(world.detect().swept.empty());

    world.move(ball, at({6, 0, 0}));
    world.setShape(ball, Sphere{{-12, 0, 0}, 1});
    EXPECT_TRUE(world.detect().swept.empty());

    world.setFilter(wall, {.mask = 2});
    world.move(ball, at({18, 0, 0}));
    EXPECT_TRUE(world.detect().swept.empty());

    // The way starts at the last teleport, and runs straight.
    world.setFilter(wall, {});
    world.teleport(ball, at({15, 0, 0}));
    world.move(ball, at({0, 99, 0}));
    world.move(ball, at({5, 0, 0}));
    EXPECT_NEAR(world.detect().swept.at(0).hit.fraction, 0.199, 1e-12);
}

TEST(Continuous, TwoFastBallsMeetOnTheWay) {
    World world;
    const ObjectId left = world.add({Sphere{.radius = 0.5}, at({-5, 0, 0}), {}, 0, 0.5, 0.1});
    const ObjectId right = world.add({Sphere{.radius = 0.5}, at({5, 0, 0}), {}, 0, 0.5, 0.1});
    world.move(left, at({-5 + 600.0 / 60, 0, 0}));
    world.move(right, at({5 - 600.0 / 60, 0, 0}));

    const std::vector<SweptCollision>& swept = world.detect().swept;
    ASSERT_EQ(swept.size(), 2U);
    for (const auto& [ball, other, hit] : swept) {
        const double side = ball == left ? -1 : 1;
        EXPECT_EQ(other, ball == left ? right : left);
        EXPECT_NEAR(hit.fraction, 0.45, 1e-12);
        EXPECT_NEAR(hit.distance, 4.5, 1e-12);
        EXPECT_TRUE(isNear(hit.center, {side / 2, 0, 0}, 1e-12));
        EXPECT_TRUE(isNear(hit.point, {0, 0, 0}, 1e-12));
        EXPECT_TRUE(isNear(hit.normal, {side, 0, 0}, 1e-12));
    }
}

TEST(Continuous, OnlyWhatIsInTheWayAtTheTimeIsMet) {
    World world;
    const ObjectId ball = world.add({Sphere{.radius = 1}, at({-50, 0, 0}), {}, 0, 1, 0.1});
    const ObjectId crossing = world.add({thinWalls()[0], at({0, -50, 0})});
    const ObjectId late = world.add({thinWalls()[0], at({-20, -50, 0})});
    const ObjectId resting = world.add({thinWalls()[0], at({-30, 0, 0})});
    world.move(ball, at({50, 0, 0}));
    world.move(crossing, at({0, 50, 0}));
    world.move(late, at({-20, 0, 0}));

    const std::vector<SweptCollision>& swept = world.detect().swept;
    ASSERT_EQ(swept.size(), 2U);
    EXPECT_TRUE(swept[0].other == resting && swept[1].other == crossing);
    EXPECT_NEAR(swept[1].hit.fraction, 0.49, 1e-12);
    EXPECT_TRUE(isNear(swept[1].hit.point, {0, 0, 0}, 1e-12));
}

}  // namespace
}  // namespace kouten::test
