#include <cmath>

#include "tests/collision/motion/grounds.h"
#include "tests/collision/wide_geometry.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Steps a ball, and requires all that holds for every step.
Ball slideOn(const TestMesh& mesh, Ball ball, const BallOptions& options, double seconds,
             int steps) {
    const Collider collider = mesh.collider();
    for (int count = 0; count < steps && !::testing::Test::HasFailure(); ++count) {
        const BallStep step = stepBall(collider, ball, seconds, options);
        EXPECT_FALSE(step.reached_impact_cap) << "step " << count;
        EXPECT_LE(energyOf(step.ball, options), energyOf(ball, options) + 1e-8) << "step " << count;
        ball = step.ball;
        EXPECT_GE(getClosestPoint(collider, ball.position)->distance, ball.radius * (1 - 3e-9));
    }
    return ball;
}

void expectRest(const TestMesh& mesh, const Ball& ball, const BallOptions& options) {
    EXPECT_EQ(ball.velocity, Vec3(0));
    EXPECT_NEAR(distanceToMesh(mesh, ball.position), ball.radius, 1e-13 * ball.radius);
    EXPECT_EQ(slideOn(mesh, ball, options, 0.01, 100).position, ball.position);
}

TEST(Slide, ADampedBallComesToRestAtItsRadiusAtAnyScale) {
    for (const double scale : {1.0, 1e-7, 1e6}) {
        const TestMesh floor = flatFloor(4, 10 * scale);
        const Collider collider = floor.collider();
        const BallOptions options{kEarthGravity * scale, 0.5};
        for (const double seconds : {0.002, 0.05, 2.0}) {
            Ball ball{Vec3(0.3, 1.1, 0.2) * scale, Vec3(0), 0.1 * scale};
            for (int step = 0; step * seconds < 1.4; ++step) {
                ball = stepBall(collider, ball, seconds, options).ball;
            }
            expectRest(floor, ball, options);
        }
    }
}

TEST(Slide, ABallBouncesOnlyAboveTheRestSpeed) {
    const Collider floor = flatFloor(1, 1).collider();
    const double speed = restSpeed(0.1, kEarthGravity);
    EXPECT_NEAR(speed * speed / (2 * 9.81), 1e-4 * 0.1, 1e-18);

    const auto rebound = [&](double share) {
        const Ball ball{{0, 0.1, 0}, {0, -share * speed, 0}};
        return stepBall(floor, ball, 1e-6, {kEarthGravity}).ball.velocity.y;
    };
    EXPECT_EQ(rebound(0.99), 0);
    EXPECT_GT(rebound(1.01), speed);
}

TEST(Slide, FollowsTheFormulaOnAFloorOfManyTriangles) {
    struct Case {
        double tilt;
        double away;
        double tolerance;
    };

    for (const auto [tilt, away, tolerance] :
         {Case{0, 0, 1e-11}, {0.3, 0, 1e-11}, {0, 5e6, 1e-6}, {0.3, 5e6, 1e-6}}) {
        const Placement placement = Placement().rotated({1, 0, 2}, tilt).moved(Vec3(away));
        const Collider floor = flatFloor(60, 10).placed(placement).collider();
        const Vec3 up = placement.directionToWorld({0, 1, 0});
        const Vec3 fall = kEarthGravity - up * glm::dot(up, kEarthGravity);

        // The first runs along edges and through corners.
        for (const Vec3& push : {Vec3(1, 0, 1), Vec3(1, 0, 0.3), Vec3(0)}) {
            const Vec3 start = placement.pointToWorld({0, 0.5, 0});
            const Vec3 velocity = placement.directionToWorld(push);
            for (const int steps : {1, 200}) {
                Ball ball{start, velocity, 0.5};
                for (int step = 1; step <= steps; ++step) {
                    const double time = 2.0 * step / steps;
                    ball = stepBall(floor, ball, 2.0 / steps, {kEarthGravity}).ball;
                    ASSERT_TRUE(isNear(ball.velocity, velocity + fall * time, tolerance))
                        << tilt << " at " << away << ", step " << step;
                    ASSERT_TRUE(isNear(ball.position - start, (velocity + fall * (time / 2)) * time,
                                       tolerance));
                }
            }
        }
    }
}

TEST(Slide, AFastBallFliesOffAnEdge) {
    for (const int steps : {1, 90}) {
        const Ball ball =
            slideOn(flatFloor(3, 1), {{0, 0.1, 0}, {2, 0, 0}}, {kEarthGravity}, 1.0 / steps, steps);
        EXPECT_TRUE(isNear(ball.position, {2, 0.1 - 9.81 / 8, 0}, 3e-4));
    }
}

TEST(Slide, ASlowBallTurnsRoundAnEdgeAndLeavesItWhereTheFormulaSays) {
    // It leaves at the angle whose cosine is (2 + v^2 / (g r)) / 3, with a speed of sqrt(g r cos).
    const double cosine = (2 + 0.2 * 0.2 / 0.981) / 3;
    const Ball start{{0.9, 0.1, 0}, {0.2, 0, 0}};
    const BallOptions options{kEarthGravity};
    for (const int steps : {1, 60, 2000}) {
        const Ball ball = slideOn(cube().placed(Placement().moved({0, -1, 0})), start, options,
                                  1.0 / steps, steps);
        EXPECT_NEAR(ball.velocity.x, std::sqrt(0.981 * cosine) * cosine, 1e-3);
        EXPECT_NEAR(energyOf(ball, options), energyOf(start, options), 1e-3);
    }
}

TEST(Slide, ABallThatRunsOffTheTopOfARampIsNotHeldUpByIt) {
    // On an endless ramp it would turn beyond the top, and be back by the end of the step.
    const Placement tilt = Placement().rotated({0, 0, 1}, 0.5);
    const Ball start{tilt.pointToWorld({0, 0.1, 0}), tilt.directionToWorld({5, 0, 0})};
    const Ball ball = slideOn(flatFloor(1, 1).placed(tilt), start, {kEarthGravity}, 2.1, 1);
    EXPECT_LT(ball.position.y, -5);
}

TEST(Slide, SwingsThroughAFacetedBowlAndRestsAtItsBottom) {
    const TestMesh bowl = terrain(16, 2, [](double x, double z) { return (x * x + z * z) / 4; });
    for (const double restitution : {0.0, 0.5}) {
        const BallOptions options{kEarthGravity, restitution};
        Ball ball = slideOn(bowl, {{-1.5, 0.71, 0.1}, {0, 0, 0.3}}, options, 0.02, 75);
        EXPECT_GT(ball.position.x, 1) << "it should climb the far side";

        ball = slideOn(bowl, ball, options, 0.2, 2500);
        EXPECT_TRUE(isNear(ball.position, {0, 0.1, 0}, 0.01));
        expectRest(bowl, ball, options);
    }
}

TEST(Slide, SettlesIntoAGrooveAndRunsDownItAsTheFormulaSays) {
    const Placement tilt = Placement().rotated({1, 0, 0}, 0.02);
    const TestMesh groove =
        terrain(20, 10, [](double x, double) { return 0.75 * std::abs(x); }).placed(tilt);
    const Ball start{tilt.pointToWorld({0.4, 0.6, -5})};
    for (const int steps : {1, 300}) {
        const Ball ball = slideOn(groove, start, {kEarthGravity, 0.3}, 6.0 / steps, steps);
        const double fall = 9.81 * std::sin(0.02);
        EXPECT_TRUE(isNear(tilt.pointToLocal(ball.position), {0, 0.125, -5 + fall * 18}, 1e-10));
        EXPECT_TRUE(isNear(tilt.directionToLocal(ball.velocity), {0, 0, fall * 6}, 1e-10));
    }
}

TEST(Slide, EndsInTheLowestCornerOfATiltedRoom) {
    const Placement tilt = Placement().rotated({1, 0, -1}, 0.4);
    const TestMesh room = cube(3).placed(tilt);
    const BallOptions options{kEarthGravity, 0.6};
    const Ball ball = slideOn(room, {{0, 0, 0}, {-1, 2, 0.5}}, options, 0.01, 1500);
    EXPECT_TRUE(isNear(tilt.pointToLocal(ball.position), {0.9, -0.9, 0.9}, 1e-13));
    expectRest(room, ball, options);
}

TEST(Slide, EndsAtRestOnAnyRoughGround) {
    Random random(8);
    for (int trial = 0; trial < 12; ++trial) {
        const double phase = random.uniform(0, 9);
        const TestMesh ground = terrain(10, 2, [&](double x, double z) {
            return x * x + z * z + 0.5 * std::sin(phase + 37 * x + 91 * z * (1 + x));
        });
        const BallOptions options{kEarthGravity, random.uniform(0, 0.7)};
        const Ball start{Vec3(0, 2.5, 0) + random.inCube(0.3), Vec3(0), random.uniform(0.05, 0.6)};
        expectRest(ground, slideOn(ground, start, options, 0.05, 600), options);
    }
}

TEST(Slide, ASlowBallLeavesASolidSphereWhereTheFormulaSays) {
    World world;
    world.add({Sphere{Vec3(0), 0.9}});
    Ball ball{{0, 1, 0}, {0.2, 0, 0}};
    for (int step = 0; step < 120; ++step) {
        ball = stepBall(world, ball, 1.0 / 60, {kEarthGravity}).ball;
        ASSERT_GE(glm::length(ball.position), 1 - 1e-9);
    }
    const double cosine = (2 + 0.2 * 0.2 / 9.81) / 3;
    EXPECT_NEAR(ball.velocity.x, std::sqrt(9.81 * cosine) * cosine, 1e-3);
}

TEST(Slide, CrossesTheSeamsBetweenSolidsAndModels) {
    const TestMesh box = cube();
    World world;
    world.add({Obb{.half_extents = Vec3(1)}, Placement().moved({0, -1, 0})});
    world.add({Placed(Hull(box.positions)), Placement().moved({2, -1, 0})});
    world.add({Placed(box.collider()), Placement().moved({4, -1, 0})});
    world.add({Capsule{{5, -1, 0}, {9, -1, 0}, 1}});

    Ball ball{{0, 0.1, 0}, {4, 0, 0}};
    for (int step = 1; step <= 100; ++step) {
        ball = stepBall(world, ball, 0.02, {kEarthGravity}).ball;
        ASSERT_TRUE(isNear(ball.position, {0.08 * step, 0.1, 0}, 1e-12)) << "step " << step;
    }
    EXPECT_TRUE(isRefused("centre is inside", [&] { stepBall(world, {{0, -1, 0}}, 1); }));
}

TEST(Slide, ABallTypedALittleTooDeepIsSeated) {
    const Collider floor = flatFloor(8, 1).collider();
    const Ball ball = stepBall(floor, {{0, 0.09999995, 0}, {1, 0, 0}}, 0.5).ball;
    EXPECT_TRUE(isNear(ball.position, {0.5, 0.1, 0}, 1e-15));
}

}  // namespace
}  // namespace kouten::test
