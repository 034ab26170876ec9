#include <algorithm>
#include <cmath>

#include "tests/collision/motion/crowds.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Crowd, TwoFastBallsMeetWithinAStep) {
    // They meet at 0.45 of it, and fly apart for the other 0.55.
    std::vector<Ball> balls{{{-5, 0, 0}, {600, 0, 0}, 0.5}, {{5, 0, 0}, {-600, 0, 0}, 0.5}};
    const CrowdStep step = BallStepper().step(Scene({}), balls, 1.0 / 60, {Vec3(0)});
    EXPECT_EQ(step.impacts, 1U);
    EXPECT_TRUE(isNear(balls[0].position, {-0.5 - 0.55 * 10, 0, 0}, 1e-12));
    EXPECT_TRUE(isNear(balls[1].position, {0.5 + 0.55 * 10, 0, 0}, 1e-12));
    EXPECT_EQ(balls[0].velocity, Vec3(-600, 0, 0));
}

TEST(Crowd, AnImpactFollowsTheMassesAndTheRestitution) {
    // With masses of 8 and 1, they share a speed of 8, and part at the restitution times 9.
    for (const double restitution : {0.0, 0.5, 1.0}) {
        std::vector<Ball> balls{{{0, 0, 0}, {9, 0, 0}, 2}, {{12, 0, 0}, Vec3(0), 1}};
        BallStepper().step(Scene({}), balls, 2, {{0, -1, 0}, restitution});
        EXPECT_TRUE(isNear(balls[0].velocity, {8 - restitution, -2, 0}, 1e-7));
        EXPECT_TRUE(isNear(balls[1].velocity, {8 + 8 * restitution, -2, 0}, 1e-7));
        EXPECT_TRUE(isNear(balls[1].position, {20 + 8 * restitution, -2, 0}, 1e-7));
    }
}

TEST(Crowd, AnImpactPassesAlongARowOnTheFloor) {
    std::vector<Ball> balls{{{-1, 0.1, 0}, {50, 0, 0}}};
    for (int index = 0; index < 20; ++index) {
        balls.push_back({{0.2 * index, 0.1, 0}});
    }
    BallStepper().step(flatFloor(8, 20).collider(), balls, 0.1, {kEarthGravity});
    EXPECT_TRUE(isNear(balls.back().position, {3.8 + 5 - 0.8, 0.1, 0}, 1e-9));
    for (const Ball& ball : std::span(balls).first(20)) {
        EXPECT_TRUE(isNear(ball.velocity, Vec3(0), 1e-9));
    }
}

TEST(Crowd, FlyingBallsTakeTheSamePathsAtAnyStep) {
    const Collider room = cube().collider();
    Random random(1);
    const std::vector<Ball> start = scatteredBalls(random, 30, 0.8, 0.15, 3);
    const BallOptions options{kEarthGravity, 0.9};

    std::vector<Ball> whole = start;
    EXPECT_GT(BallStepper().step(room, whole, 0.5, options).impacts, 40U);
    for (const int count : {7, 200}) {
        std::vector<Ball> balls = start;
        BallStepper stepper;
        for (int step = 0; step < count; ++step) {
            stepper.step(room, balls, 0.5 / count, options);
        }
        for (std::size_t index = 0; index < balls.size(); ++index) {
            EXPECT_TRUE(isNear(balls[index].position, whole[index].position, 1e-7)) << index;
        }
    }
}

// The average ball flies some four times its diameter in a step.
TEST(Crowd, FastBallsStayInAConcaveShellAndKeepTheirEnergy) {
    const bool is_long = wantsLongTests();
    const int count = is_long ? 1000 : 100;
    const int steps = is_long ? 10'000 : 200;
    const double radius = is_long ? 0.025 : 0.04;

    const Collider shell = globe(8, 0.3).collider();
    Random random(2);
    std::vector<Ball> balls = scatteredBalls(random, count, 0.38, radius, 360 * radius);
    const BallOptions options{kEarthGravity};
    const double energy = meanEnergyOf(balls, options);

    BallStepper stepper;
    std::size_t impacts = 0;
    for (int step = 1; step <= steps; ++step) {
        const CrowdStep done = stepper.step(shell, balls, 1.0 / 60, options);
        impacts += done.impacts;
        ASSERT_TRUE(done.waiting.empty());
        ASSERT_LE(meanEnergyOf(balls, options), energy * (1 + 1e-9));
        if (step % 20 == 0) {
            ASSERT_LE(deepestOverlapOf(balls), 1e-6) << "step " << step;
            for (const Ball& ball : balls) {
                ASSERT_LE(getSignedDistance(shell, ball.position), -ball.radius * (1 - 1e-8));
            }
        }
    }
    EXPECT_GT(impacts, static_cast<std::size_t>(count * steps / 10));
    EXPECT_NEAR(meanEnergyOf(balls, options), energy, 1e-4 * energy);
    RecordProperty("impacts", std::to_string(impacts));
}

TEST(Crowd, TheRunIsTheSameEachTimeAndWithEachBroadPhase) {
    const Collider room = cube().placed(Placement().scaled({0.5, 1, 0.5})).collider();
    const auto run = [&](BroadPhaseMethod method) {
        Random random(3);
        std::vector<Ball> balls = scatteredBalls(random, 24, 0.3, 0.15, 1);
        BallStepper stepper(method);
        std::vector<Vec3> trace;
        for (int step = 0; step < 45; ++step) {
            const CrowdStep done = stepper.step(room, balls, 1.0 / 60, {kEarthGravity, 0.3});
            trace.push_back(balls[step % 24].position);
            trace.emplace_back(static_cast<double>(done.candidate_pairs));
            if (method == BroadPhaseMethod::Tree) {
                stepper = BallStepper(stepper);
            }
        }
        EXPECT_EQ(stepper.broadPhase().method(), method);
        EXPECT_EQ(stepper.broadPhase().size(), balls.size());
        return trace;
    };
    const std::vector<Vec3> trace = run(BroadPhaseMethod::Grid);
    EXPECT_EQ(run(BroadPhaseMethod::Tree), trace);
    EXPECT_EQ(run(BroadPhaseMethod::SweepAndPrune), trace);
}

TEST(Crowd, FiltersPartBallsFromEachOtherAndFromTheGround) {
    World world;
    world.add({.shape = Obb{{0, -1, 0}, Mat3(1), {9, 1, 9}}, .filter = {.group = 1, .mask = 6}});
    std::vector<Ball> balls{{{0, 1, 0}, Vec3(0), 0.1, {2, 3}},
                            {{0, 2, 0}, Vec3(0), 0.1, {2, 3}},
                            {{0, 3, 0}, Vec3(0), 0.1, {4, 5}},
                            {{1, 1, 0}, Vec3(0), 0.1, {8, 1}},
                            {{2, 1, 0}, Vec3(0), 0.1, {2, 2}}};
    BallStepper().step(world, balls, 3, {kEarthGravity, 0});
    EXPECT_NEAR(balls[0].position.y, 0.1, 1e-9);
    EXPECT_NEAR(balls[1].position.y, 0.3, 1e-9);
    EXPECT_NEAR(balls[2].position.y, 0.1, 1e-9);
    EXPECT_NEAR(balls[3].position.y, 1 - 9.81 * 4.5, 1e-9);
    EXPECT_NEAR(balls[4].position.y, 1 - 9.81 * 4.5, 1e-9);
}

TEST(Crowd, AWedgedBallWaitsAndTheOthersGoOn) {
    std::vector<Ball> balls{{{5, 0, 0}}, {{0, 0, 0}, {5, 0, 0}, 1}};
    const CrowdStep step = BallStepper().step(cube().collider(), balls, 1);
    EXPECT_EQ(step.waiting, std::vector<std::uint32_t>{1});
    EXPECT_EQ(balls[1].position, Vec3(0));
    EXPECT_EQ(balls[1].velocity, Vec3(0));
    EXPECT_TRUE(isNear(balls[0].position, {5, -0.5, 0}, 1e-14));
}

TEST(Crowd, BadInputNamesTheBallAndChangesNothing) {
    const Collider box = cube().collider();
    std::vector<Ball> balls{{}, {{0, 1.05, 0}}};
    BallStepper stepper;
    EXPECT_TRUE(isRefused("ball 1: the ball is embedded", [&] { stepper.step(box, balls, 0.1); }));
    EXPECT_TRUE(isRefused("time step", [&] { stepper.step(box, balls, 0); }));
    EXPECT_EQ(balls[0].position, Ball().position);

    balls[1].position.y = 2;
    EXPECT_TRUE(isRefused("ball 0: the ball's position", [&] {
        stepper.step(Scene({}), balls, 1e50, {{0, -1e50, 0}});
    }));
    EXPECT_EQ(balls[0].position, Ball().position);
    EXPECT_EQ(stepper.step(box, {}, 0.1).impacts, 0U);
}

}  // namespace
}  // namespace kouten::test
