#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

constexpr double kFrameTime = 1.0 / 60;

/// A thin plate of each kind, with its top at y = 0.
std::vector<Shape> plates() {
    const TestMesh plate = cube(3).placed(Placement().scaled({4, 0.005, 4}).moved({0, -0.005, 0}));
    return {Obb{{0, -0.005, 0}, Mat3(1), {4, 0.005, 4}}, Placed(plate.collider())};
}

TEST(MovingObjects, APaddleStrikesABallThatItWouldPassInOneStep) {
    for (const Shape& shape : plates()) {
        World world;
        const ObjectId paddle = world.add({shape, at({0, -1.1, 0})});
        world.move(paddle, at({0, 2.9, 0}));
        const BallOptions options{.gravity = Vec3(0), .restitution = 0.5};

        // They meet after a quarter of the step, and part at half the paddle's speed.
        Ball ball = stepBall(world, {.position = {0.3, 0, 0.2}}, 1, options).ball;
        EXPECT_TRUE(isNear(ball.velocity, {0, 6, 0}, 1e-9));
        EXPECT_TRUE(isNear(ball.position, {0.3, 4.5, 0.2}, 1e-9));

        // The paddle has stopped, and does not strike again.
        ball.velocity = {0, -1, 0};
        EXPECT_TRUE(isNear(stepBall(world, ball, 3, options).ball.velocity, {0, 0.5, 0}, 1e-9));
    }
}

TEST(MovingObjects, APlatformCarriesABallUpAndDownWithOrWithoutDetections) {
    for (const Shape& shape : plates()) {
        World world;
        const ObjectId platform = world.add({shape});
        Ball ball{.position = {0.3, 0.1, 0.2}};
        for (int frame = 1; frame <= 240; ++frame) {
            const double height = 1 - std::cos(frame * kFrameTime * 2);
            world.move(platform, at({0, height / 2, 0}));
            if (frame % 3 == 0) {
                world.detect();
            }
            world.move(platform, at({0, height, 0}));
            ball = stepBall(world, ball, kFrameTime, {{0, -9.81, 0}, 0}).ball;
            ASSERT_TRUE(isNear(ball.position, {0.3, height + 0.1, 0.2}, 1e-8)) << frame;
        }
    }
}

TEST(MovingObjects, ATurningPaddleFlingsABallOutwardAsTheFormulaSays) {
    constexpr double kSpin = 3;

    // On a smooth arm, r'' = w^2 r. The first impact leaves it the speed w R along the arm, in the
    // arm's frame.
    for (const Shape& shape : plates()) {
        World world;
        const ObjectId paddle = world.add({shape});
        Ball ball{.position = {1, 0.1, 0}};
        for (int frame = 1; frame <= 30; ++frame) {
            const double angle = kSpin * frame * kFrameTime;
            const Placement pose = Placement().rotated({0, 0, 1}, angle);
            world.move(paddle, pose);
            const BallStep step = stepBall(world, ball, kFrameTime, {Vec3(0), 0});
            ball = step.ball;
            ASSERT_FALSE(step.reached_impact_cap);
            ASSERT_TRUE(isNear(pose.pointToLocal(ball.position),
                               {std::cosh(angle) + 0.1 * std::sinh(angle), 0.1, 0}, 2e-3));
        }
    }
}

TEST(MovingObjects, ATeleportOrAPlaceThatWasLeftStrikesNothing) {
    World world;
    const ObjectId plate = world.add({plates()[0]});
    world.move(plate, at({0, 5, 0}));
    const BallOptions weightless{.gravity = Vec3(0)};
    EXPECT_EQ(stepBall(world, {.position = Vec3(0)}, 1, weightless).ball.position, Vec3(0));
    world.teleport(plate, at({0, -5, 0}));
    EXPECT_EQ(stepBall(world, {.position = Vec3(0)}, 1, weightless).ball.position, Vec3(0));
}

TEST(MovingObjects, ANewBallMeetsNoMoveThatIsPast) {
    const BallOptions weightless{.gravity = Vec3(0)};
    for (const bool detects : {false, true}) {
        World world;
        const ObjectId plate = world.add({plates()[0]});
        Ball other = stepBall(world, {.position = {9, 9, 9}}, 1, weightless).ball;
        for (int frame = 1; frame <= 10; ++frame) {
            world.move(plate, at({0, detects ? frame : 10, 0}));
            if (detects) {
                world.detect();
            } else {
                other = stepBall(world, other, 1, weightless).ball;
            }
        }
        EXPECT_EQ(stepBall(world, {.position = {0, 5, 0}}, 1, weightless).ball.velocity, Vec3(0));
    }
}

TEST(MovingObjects, AFastPaddlePushesARowOfBallsWithoutCrushingIt) {
    for (const double speed : {5.0, 30.0}) {
        World world;
        const ObjectId paddle = world.add({plates()[0]});
        std::vector<Ball> balls;
        for (const double height : {0.15, 0.35, 0.55, 0.75, 0.95}) {
            balls.push_back({.position = {0, height, 0}});
        }
        BallStepper stepper;
        for (int frame = 1; frame <= 10; ++frame) {
            world.move(paddle, at({0, speed * frame * kFrameTime, 0}));
            stepper.step(world, balls, kFrameTime, {Vec3(0), 0});
            for (std::size_t index = 1; index < balls.size(); ++index) {
                ASSERT_GT(balls[index].position.y - balls[index - 1].position.y, 0.19) << frame;
            }
        }
        EXPECT_NEAR(balls.back().velocity.y, speed, 1e-6);
    }
}

TEST(MovingObjects, APileRidesInABoxThatRisesAndRocks) {
    World world;
    const ObjectId box = world.add({cube(2).collider({.hollow = true})});
    Random random(4);
    std::vector<Ball> balls;
    for (const double x : {-0.6, 0.0, 0.6}) {
        for (const double y : {-0.7, -0.1, 0.5}) {
            for (const double z : {-0.6, 0.0, 0.6}) {
                balls.push_back({.position = Vec3(x, y, z) + random.inCube(0.01), .radius = 0.28});
            }
        }
    }

    BallStepper stepper;
    for (int frame = 1; frame <= 240; ++frame) {
        const double time = frame * kFrameTime;
        const Placement pose = Placement()
                                   .rotated({1, 0, 2}, time < 2 ? 0 : std::sin(2 * time - 4))
                                   .moved({0, 3 * time, 0});
        world.move(box, pose);
        stepper.step(world, balls, kFrameTime, {{0, -9.81, 0}, 0.2});
        for (const Ball& ball : balls) {
            const Vec3 place = glm::abs(pose.pointToLocal(ball.position));
            ASSERT_LE(std::max({place.x, place.y, place.z}), 0.72 + 1e-6) << frame;
            if (frame == 119) {
                EXPECT_NEAR(ball.velocity.y, 3, 0.5);
            }
        }
    }
}

}  // namespace
}  // namespace kouten::test
