#include <cmath>

#include "tests/collision/motion/grounds.h"
#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

TEST(Ball, FollowsTheTrueParabolaAtAnyStep) {
    // It falls 2.4 to the top of the box in sqrt(4.8), and rises again as it fell.
    const Collider box = cube().placed(Placement().scaled(0.5)).collider();
    const double fall = std::sqrt(4.8);
    for (const double step : {0.003, 0.05, 1.3, 50.0}) {
        Ball ball;
        for (int count = 1; count <= 1500; ++count) {
            ball = stepBall(box, ball, step).ball;
            const double since_apex = std::remainder(count * step, 2 * fall);
            ASSERT_NEAR(ball.position.y, 3 - since_apex * since_apex / 2,
                        1e-9 * (1 + count * step));
            ASSERT_GE(ball.position.y, 0.6 - 1e-13);
        }
    }
}

TEST(Ball, StaysInABumpyShellAndKeepsItsEnergy) {
    Random random(2);
    const TestMesh shell = globe(4, 0.3);
    const Collider collider = shell.collider();
    const BallOptions options{.gravity = {0, -9.81, 0}};
    for (int trial = 0; trial < 6; ++trial) {
        Ball ball{random.inCube(0.2), random.inCube(trial < 3 ? 3 : 100), 0.15};
        const double energy = energyOf(ball, options);
        int impacts = 0;
        for (int count = 0; count < 80; ++count) {
            const BallStep step = stepBall(collider, ball, 0.05, options);
            ball = step.ball;
            impacts += step.impacts;
            ASSERT_FALSE(step.reached_impact_cap);
            ASSERT_GE(distanceToMesh(shell, ball.position), ball.radius - 1e-12);
            ASSERT_TRUE(isInside(collider, ball.position));
            ASSERT_NEAR(energyOf(ball, options), energy, 1e-10 * (1 + std::abs(energy)));
        }
        EXPECT_GT(impacts, 3);
    }
}

TEST(Ball, ComesToRestWithinAStepOfAnyLength) {
    for (const double seconds : {1e9, 1e30}) {
        const BallStep step = stepBall(cube().collider(), {}, seconds, {.restitution = 0.5});
        EXPECT_FALSE(step.reached_impact_cap);
        EXPECT_TRUE(isNear(step.ball.position, {0, 1.1, 0}, 1e-15));
    }
}

TEST(Ball, FallsAlongAWallThatItTouches) {
    const Collider room = cube(6).collider();
    Ball ball{{-0.9, 0.1, 0.1}};
    for (int count = 0; count < 20; ++count) {
        ball = stepBall(room, ball, 0.05).ball;
    }
    EXPECT_TRUE(isNear(ball.position, {-0.9, -0.4, 0.1}, 1e-6));
}

TEST(Ball, RestitutionScalesOnlyTheNormalVelocity) {
    const Collider floor = flatFloor(4, 10).collider();
    const BallOptions options{.gravity = Vec3(0), .restitution = 0.25};
    const BallStep step = stepBall(floor, {{0, 2.5, 0}, {3, -4, 1}, 0.5}, 1, options);
    EXPECT_EQ(step.impacts, 1);
    EXPECT_TRUE(isNear(step.ball.velocity, {3, 1, 1}, 1e-14));
    EXPECT_TRUE(isNear(step.ball.position, {3, 1, 1}, 1e-14));
}

TEST(Ball, ADampedBallTakesTheSamePathAtAnyStep) {
    const Collider shell = globe(4, 0.3).collider();
    const BallOptions options{kEarthGravity, 0.8};
    const Ball start{{0.1, 0.2, 0}, {2, 1, -1.5}, 0.15};
    const BallStep whole = stepBall(shell, start, 1.2, options);
    EXPECT_GE(whole.impacts, 3);
    for (const int count : {7, 60, 1000}) {
        Ball ball = start;
        for (int step = 0; step < count; ++step) {
            ball = stepBall(shell, ball, 1.2 / count, options).ball;
        }
        EXPECT_TRUE(isNear(ball.position, whole.ball.position, 1e-9)) << count << " steps";
    }
}

TEST(Ball, DoesNotTunnelAfterAGraze) {
    TestMesh room = flatFloor(1, 25).placed(Placement().moved({-25, 0, 0}));
    room.add(flatFloor(1, 50).placed(
        Placement().rotated({0, 0, 1}, std::numbers::pi / 2).moved({1, 0, 0})));
    const Collider collider = room.collider();

    // The paths pass the ledge's end at about the ball's radius, and a wall follows at once.
    Random random(4);
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 heading = glm::normalize(Vec3(1, -random.uniform(0.01, 0.3), 0));
        const double miss = 0.25 * (1 - std::pow(10, random.uniform(-16, -2)));
        const Vec3 from = Vec3(-heading.y, heading.x, 0) * miss - heading;
        const Ball ball =
            stepBall(collider, {from, 240.0 * heading, 0.25}, 1.0 / 60, {Vec3(0)}).ball;
        ASSERT_LE(ball.position.x, 0.75);
        ASSERT_NEAR(glm::length(ball.velocity), 240, 1e-9);
    }
}

TEST(Ball, ComesBackOutOfASharpCorner) {
    const TestMesh wedge = terrain(2, 1, [](double x, double) { return 20 * std::abs(x); });
    const Collider collider = wedge.collider();
    for (const double x : {0.0, 1e-9, 0.03}) {
        const BallStep step = stepBall(collider, {{x, 10, 0}, {0, -1e4, 0}, 0.1}, 1, {Vec3(0)});
        EXPECT_FALSE(step.reached_impact_cap);
        EXPECT_GT(step.ball.position.y, 9000) << "from " << x;
        EXPECT_NEAR(glm::length(step.ball.velocity), 1e4, 1e-7);
    }
}

TEST(Ball, PassesWhatItsMaskLeavesOut) {
    const Collider floor = flatFloor(1, 1).collider();
    const Scene floors({{floor, Placement().moved({0, 1, 0}), 1}, {floor, Placement(), 2}});
    const Ball ball = stepBall(floors, {.filter = {.mask = 2}}, 9, {.restitution = 0}).ball;
    EXPECT_TRUE(isNear(ball.position, {0, 0.1, 0}, 1e-15));
}

TEST(Ball, AtItsCapOnImpactsItWaitsAtItsLastContact) {
    const BallStep step = stepBall(cube().collider(), {{0, 0, 0}, {1e6, 0, 0}, 0.5}, 1, {Vec3(0)});
    EXPECT_TRUE(step.reached_impact_cap);
    EXPECT_NEAR(std::abs(step.ball.position.x), 0.5, 1e-9);
    EXPECT_EQ(std::abs(step.ball.velocity.x), 1e6);
}

TEST(Ball, AWedgedBallWaitsAndThenGoesOnAlongItsCorridor) {
    const Collider corridor = cube().placed(Placement().scaled({1, 1, 9})).collider();
    const BallStep step = stepBall(corridor, {{0, 0, 0}, {5, 0, 2}, 1}, 1);
    EXPECT_TRUE(step.reached_impact_cap);
    EXPECT_EQ(step.ball.position, Vec3(0));

    const BallStep next = stepBall(corridor, step.ball, 1);
    EXPECT_FALSE(next.reached_impact_cap);
    EXPECT_TRUE(isNear(next.ball.position, {0, 0, 2}, 1e-14));
}

TEST(Ball, BadInputIsRefused) {
    const Collider box = cube().collider();
    EXPECT_TRUE(isRefused("embedded", [&] { stepBall(box, {.position = {0, 1.05, 0}}, 0.1); }));
    EXPECT_TRUE(isRefused("radius", [&] { stepBall(box, {.radius = -1}, 0.1); }));
    EXPECT_TRUE(isRefused("time step", [&] { stepBall(box, {}, 0); }));
    EXPECT_TRUE(isRefused("velocity", [&] { stepBall(box, {.velocity = {NAN, 0, 0}}, 0.1); }));
    for (const double restitution : {-0.1, 1.1, std::nan("")}) {
        EXPECT_TRUE(isRefused("restitution",
                              [&] { stepBall(box, {}, 0.1, {.restitution = restitution}); }));
    }
}

TEST(FallingPoint, IsNamedWhenItFliesBeyondTheLargestCoordinate) {
    EXPECT_TRUE(isRefused("falling point's position", [] {
        stepFallingPoint(cube().collider(), {}, 1e50, {.gravity = {0, -1e50, 0}});
    }));
}

TEST(FallingPoint, FollowsTheGuidesRuleAndSinksInTime) {
    const Collider box = cube().placed(Placement().scaled(0.5)).collider();
    FallingPoint point;
    double height = 3;
    double speed = 0;
    double lowest = height;
    for (int step = 0; step < 5000; ++step) {
        speed += -1 * 0.05;
        height += speed * 0.05;
        const double surface_below = height >= 0.5 ? 0.5 : -0.5;
        if (height >= -0.5 && height - surface_below < 0.2) {
            speed = std::abs(speed);
        }
        point = stepFallingPoint(box, point, 0.05);
        ASSERT_EQ(point.position.y, height) << "step " << step;
        lowest = std::min(lowest, height);
    }
    EXPECT_LT(lowest, 0.5);
}

}  // namespace
}  // namespace kouten::test
