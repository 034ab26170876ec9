#include <cmath>

#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

double energyOf(const Ball& ball, const BallOptions& options) {
    return glm::dot(ball.velocity, ball.velocity) / 2 - glm::dot(options.gravity, ball.position);
}

TEST(Sweep, MeetsFacesEdgesAndCorners) {
    const Collider box = cube().collider();
    const auto drop = [&](double x, double z, double radius) {
        return sweepSphere(box, {{x, 5, z}, radius}, {x, -5, z}).value();
    };
    EXPECT_NEAR(drop(0.2, 0.3, 0.5).fraction, 0.35, 1e-15);
    EXPECT_TRUE(isNear(drop(0.2, 0.3, 0.5).point, {0.2, 1, 0.3}, 1e-15));
    EXPECT_NEAR(drop(1.3, 0, 0.5).distance, 3.6, 1e-14);
    EXPECT_TRUE(isNear(drop(1.3, 0, 0.5).normal, {0.6, 0.8, 0}, 1e-13));
    EXPECT_TRUE(isNear(drop(1.1, 1.2, 0.3).center, {1.1, 1.2, 1.2}, 1e-13));
    EXPECT_EQ(drop(1.1, 1.2, 0.3).point, Vec3(1, 1, 1));
    EXPECT_FALSE(sweepSphere(box, {{1.51, 5, 0}, 0.5}, {1.51, -5, 0}));
    EXPECT_EQ(sweepSphere(box, {{0.2, 5, 0}, 1}, {0.2, 2, 0})->fraction, 1);
    EXPECT_TRUE(isRefused("radius", [&] { sweepSphere(box, {{0, 5, 0}, 0}, {0, 0, 0}); }));
}

TEST(Sweep, FromContactIsBlockedOnlyIntoTheSurface) {
    const Collider floor = cube(8).placed(Placement().scaled({10, 1, 10})).collider();
    const Sphere resting{{0.3, 2, 0.1}, 1};
    EXPECT_FALSE(sweepSphere(floor, resting, {7, 2, 3}));
    EXPECT_FALSE(sweepSphere(floor, resting, {0, 9, 0}));
    EXPECT_FALSE(sweepSphere(floor, resting, resting.center));
    EXPECT_EQ(sweepSphere(floor, resting, {7, 1.9, 3})->fraction, 0);
}

TEST(Sweep, ASphereSmallerThanRoundingDoesNotTunnel) {
    const Collider box = cube().collider();
    Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 from = random.direction() * 1e7;
        const auto hit = sweepSphere(box, {from, 1e-12}, random.inCube(0.5));
        ASSERT_TRUE(hit);
        ASSERT_GT(glm::dot(hit->normal, from), 0);
    }
}

TEST(Sweep, StopsWhereBruteForceFirstFindsContact) {
    Random random(1);
    TestMesh mesh = soup(random, 40);
    mesh.add(globe(2, 0.3).placed(Placement().scaled(0.5)));
    const Placement first = randomPlacement(random, 1);
    const Placement second = randomPlacement(random, 1);
    const Scene scene({{mesh.collider(), first}, {mesh.collider(), second}});
    TestMesh baked = mesh.placed(first);
    baked.add(mesh.placed(second));

    int hits = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Sphere sphere{random.direction() * 7.0, std::pow(10, random.uniform(-3, 0))};
        const Vec3 to = random.inCube(1.5);
        const Vec3 heading = glm::normalize(to - sphere.center);

        // Advancing by the gap never passes a contact.
        double travelled = 0;
        double gap = INFINITY;
        while (gap > 1e-11 && travelled <= glm::distance(sphere.center, to)) {
            gap = distanceToMesh(baked, sphere.center + heading * travelled) - sphere.radius;
            travelled += gap;
        }

        const auto hit = sweepSphere(scene, sphere, to);
        ASSERT_EQ(hit.has_value(), gap <= 1e-11) << "trial " << trial;
        if (hit) {
            ++hits;
            EXPECT_NEAR(hit->distance, travelled, 1e-8);
            EXPECT_TRUE(isNear(hit->point + hit->normal * sphere.radius, hit->center, 1e-12));
        }
    }
    EXPECT_GT(hits, 60);
}

TEST(Ball, FollowsTheTrueParabolaAtAnyStep) {
    // It falls 2.4 to the top of the box in sqrt(4.8), and rises again as it fell.
    const Collider box = cube().placed(Placement().scaled(0.5)).collider();
    const double fall = std::sqrt(4.8);
    for (const double step : {0.003, 0.05, 1.3, 50.0}) {
        Ball ball;
        for (int count = 1; count <= 3000; ++count) {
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
        for (int count = 0; count < 300; ++count) {
            const BallStep step = stepBall(collider, ball, 0.05, options);
            ball = step.ball;
            impacts += step.impacts;
            ASSERT_FALSE(step.reached_impact_cap);
            ASSERT_GE(distanceToMesh(shell, ball.position), ball.radius - 1e-12);
            ASSERT_TRUE(isInside(collider, ball.position));
            ASSERT_NEAR(energyOf(ball, options), energy, 1e-10 * (1 + std::abs(energy)));
        }
        EXPECT_GT(impacts, 10);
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

TEST(Ball, AWedgedBallWaitsAndSaysSo) {
    const BallStep step = stepBall(cube().collider(), {{0, 0, 0}, {5, 0, 0}, 1}, 1);
    EXPECT_TRUE(step.reached_impact_cap);
    EXPECT_EQ(step.ball.position, Vec3(0));
}

TEST(Ball, BadInputIsRefused) {
    const Collider box = cube().collider();
    EXPECT_TRUE(isRefused("embedded", [&] { stepBall(box, {.position = {0, 1.05, 0}}, 0.1); }));
    EXPECT_TRUE(isRefused("radius", [&] { stepBall(box, {.radius = -1}, 0.1); }));
    EXPECT_TRUE(isRefused("time step", [&] { stepBall(box, {}, 0); }));
    EXPECT_TRUE(isRefused("velocity", [&] { stepBall(box, {.velocity = {NAN, 0, 0}}, 0.1); }));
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
