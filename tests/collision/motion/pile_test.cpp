#include <cmath>

#include "tests/collision/motion/crowds.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

void runPile(BallStepper& stepper, TargetView ground, std::span<Ball> balls,
             const BallOptions& options, int steps) {
    for (int step = 0; step < steps; ++step) {
        ASSERT_TRUE(stepper.step(ground, balls, 1.0 / 60, options).waiting.empty());
    }
}

void expectPileAtRest(BallStepper& stepper, TargetView ground, std::vector<Ball> balls,
                      const BallOptions& options) {
    const std::vector<Ball> before = balls;
    runPile(stepper, ground, balls, options, 30);
    for (std::size_t index = 0; index < balls.size(); ++index) {
        ASSERT_EQ(balls[index].velocity, Vec3(0)) << "ball " << index;
        ASSERT_EQ(balls[index].position, before[index].position) << "ball " << index;
    }
}

TEST(Pile, AColumnRestsAtItsRadiiAtAnyScaleAndPlace) {
    for (const auto& [scale, away] : {std::pair(1.0, 0.0), {1e-7, 0.0}, {1e6, 0.0}, {1.0, 5e6}}) {
        const Collider floor = flatFloor(2, scale).placed(Placement().moved(Vec3(away))).collider();
        const BallOptions options{kEarthGravity * scale, 0.4};
        std::vector<Ball> balls(6);
        for (int index = 0; index < 6; ++index) {
            balls[index] = {Vec3(0, 0.3 + 0.4 * index, 0) * scale + away, Vec3(0),
                            (0.1 + 0.01 * index) * scale};
        }

        BallStepper stepper;
        runPile(stepper, floor, balls, options, 150);
        double top = away;
        for (const Ball& ball : balls) {
            EXPECT_NEAR(ball.position.y, top + ball.radius, 1e-9 * scale + 1e-13 * away);
            top += 2 * ball.radius;
        }
        expectPileAtRest(stepper, floor, balls, options);
    }
}

TEST(Pile, ABallDroppedOnAStackBouncesAtTheTrueTime) {
    // It falls 0.5 in 1, and has risen for 0.25 from a speed of 0.5.
    std::vector<Ball> balls{{{0, 0.1, 0}}, {{0, 0.3, 0}}, {{0, 1, 0}}};
    BallStepper stepper;
    runPile(stepper, flatFloor(1, 1).collider(), balls, {{0, -1, 0}, 0.5}, 75);
    EXPECT_NEAR(balls[2].position.y, 0.5 + 0.5 * 0.25 - 0.25 * 0.25 / 2, 1e-7);
    EXPECT_NEAR(balls[1].position.y, 0.3, 1e-9);
}

TEST(Pile, ALightBallUnderAHeavyOneDoesNotThrowItHigher) {
    const Collider floor = flatFloor(1, 1).collider();
    for (const double restitution : {1.0, 0.5}) {
        const BallOptions options{kEarthGravity, restitution};
        std::vector<Ball> balls{{{0, 0.02, 0}, Vec3(0), 0.02}, {{0, 0.74, 0}, Vec3(0), 0.2}};
        const double energy = meanEnergyOf(balls, options);
        BallStepper stepper;
        for (int step = 0; step < 300; ++step) {
            runPile(stepper, floor, balls, options, 1);
            ASSERT_LE(meanEnergyOf(balls, options), energy * (1 + 1e-9)) << "step " << step;
        }
        if (restitution < 1) {
            expectPileAtRest(stepper, floor, balls, options);
        }
    }
}

TEST(Pile, AHeavyBallThatPinsALightOneToAWallLosesSpeed) {
    std::vector<Ball> balls{{{9, 0, 0}, Vec3(0), 0.02}, {{5, 0, 0}, {10, 0, 0}, 0.5}};
    BallStepper stepper;
    runPile(stepper, cube().placed(Placement().scaled(10)).collider(), balls, {Vec3(0), 0.5}, 60);
    EXPECT_LE(std::abs(balls[1].velocity.x), 5.01);
}

TEST(Pile, AStackSlidesOverAFloorWithoutLoss) {
    const Vec3 velocity(3, 0, 1);
    std::vector<Ball> balls{{{0, 0.1, 0}, velocity}, {{0, 0.3, 0}, velocity}};
    BallStepper stepper;
    runPile(stepper, flatFloor(40, 4).collider(), balls, {kEarthGravity}, 60);
    EXPECT_TRUE(isNear(balls[0].position, {3, 0.1, 1}, 1e-6));
    EXPECT_TRUE(isNear(balls[1].position, {3, 0.3, 1}, 1e-6));
}

TEST(Pile, ABallOffCentreSlidesDownAndPushesTheOtherAway) {
    std::vector<Ball> balls{{{0, 0.1, 0}}, {{0.002, 0.3, 0}}};
    BallStepper stepper;
    runPile(stepper, flatFloor(1, 9).collider(), balls, {kEarthGravity, 0}, 120);
    EXPECT_NEAR(balls[1].position.y, 0.1, 1e-12);
    EXPECT_GT(balls[1].velocity.x, 0.3);
    EXPECT_NEAR(balls[0].velocity.x, -balls[1].velocity.x, 1e-6);
}

TEST(Pile, SettlesInABoxOrABowlWithoutSinking) {
    const TestMesh bowl = terrain(8, 1.5, [](double x, double z) { return x * x + z * z - 1; });
    for (const TestMesh& mesh : {cube().placed(Placement().scaled({0.45, 1, 0.45})), bowl}) {
        const Collider ground = mesh.collider();
        const BallOptions options{kEarthGravity, 0.3};
        Random random(4);
        std::vector<Ball> balls = scatteredBalls(random, 18, 0.27, 0.17, 0.5);
        BallStepper stepper;

        // Mending an overlap lifts a ball, which gives back what it lost by sinking.
        double least_energy = meanEnergyOf(balls, options);
        for (int step = 0; step < 420; ++step) {
            runPile(stepper, ground, balls, options, 1);
            const double energy = meanEnergyOf(balls, options);
            ASSERT_LE(energy, least_energy + 9.81 * 1e-5) << "step " << step;
            least_energy = std::min(least_energy, energy);
            ASSERT_LE(deepestOverlapOf(balls), 0.05) << "step " << step;
        }
        for (const Ball& ball : balls) {
            EXPECT_GE(getClosestPoint(ground, ball.position)->distance, ball.radius * (1 - 3e-9));
        }
        EXPECT_LE(deepestOverlapOf(balls), 1e-3);
        expectPileAtRest(stepper, ground, balls, options);
    }
}

TEST(Pile, ADeepPileComesToRest) {
    // The larger is too large for its solves to be exact.
    const int count = wantsLongTests() ? 2000 : 30;
    const double half = wantsLongTests() ? 1.2 : 0.17;
    const Collider room =
        cube().placed(Placement().scaled({half, 9, half}).moved({0, 9, 0})).collider();
    const BallOptions options{kEarthGravity, 0.5};

    Random random(6);
    const int side = std::max(static_cast<int>(half / 0.11), 1);
    std::vector<Ball> balls(count);
    for (int index = 0; index < count; ++index) {
        const int layer = index / (side * side);
        const Vec3 place(index % side - (side - 1) / 2.0, layer + 1,
                         index / side % side - (side - 1) / 2.0);
        balls[index] = {place * 0.22 + random.inCube(0.01), Vec3(0), random.uniform(0.07, 0.1)};
    }

    BallStepper stepper;
    runPile(stepper, room, balls, options, wantsLongTests() ? 1500 : 300);
    EXPECT_LE(deepestOverlapOf(balls), wantsLongTests() ? 1e-2 : 1e-3);
    expectPileAtRest(stepper, room, balls, options);
}

TEST(Pile, FallsWhenItsFloorIsTakenAway) {
    std::vector<Ball> balls{{{0, 0.1, 0}}, {{0, 0.3, 0}}};
    BallStepper stepper;
    runPile(stepper, flatFloor(1, 1).collider(), balls, {kEarthGravity}, 10);
    runPile(stepper, Scene({}), balls, {kEarthGravity}, 60);
    EXPECT_NEAR(balls[0].position.y, 0.1 - 9.81 / 2, 1e-6);
    EXPECT_NEAR(balls[1].position.y, 0.3 - 9.81 / 2, 1e-6);
}

TEST(Pile, ABulletDrivesNoBallThroughAWall) {
    const Collider room = cube().placed(Placement().scaled({0.3, 1, 0.3})).collider();
    const BallOptions options{kEarthGravity, 0.5};
    Random random(5);
    std::vector<Ball> balls = scatteredBalls(random, 20, 0.2, 0.1, 0);
    BallStepper stepper;
    runPile(stepper, room, balls, options, 60);

    balls.push_back({{0, 0.5, 0}, {20, -600, 10}});
    const double energy = meanEnergyOf(balls, options);
    for (int step = 0; step < 30; ++step) {
        stepper.step(room, balls, 1.0 / 60, options);
        ASSERT_LT(meanEnergyOf(balls, options), energy);
        for (const Ball& ball : balls) {
            ASSERT_LE(getSignedDistance(room, ball.position), -ball.radius * (1 - 3e-9));
        }
    }
}

TEST(Pile, BallsThatOverlapAreEasedApart) {
    std::vector<Ball> balls{{Vec3(0)}, {Vec3(0)}, {{0.05, 0, 0}}};
    BallStepper stepper;
    runPile(stepper, Scene({}), balls, {Vec3(0)}, 120);
    EXPECT_LE(deepestOverlapOf(balls), 2e-6);
    EXPECT_EQ(meanEnergyOf(balls, {Vec3(0)}), 0);
}

}  // namespace
}  // namespace kouten::test
