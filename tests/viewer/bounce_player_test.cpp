#include "app/viewer/bounce_player.h"

#include <cmath>

#include "tests/support/expectations.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

/// The default ball falls from 3 to 0.6 at an acceleration of 1, and rises again.
double ballHeightAt(double time) {
    const double from_apex = std::remainder(time, 2 * std::sqrt(2 * 2.4));
    return 3 - from_apex * from_apex / 2;
}

TEST(BouncePlayer, IsOnTheParabolaAtAnyFrameRate) {
    const app::Stage stage = app::makeBounceStage();
    Random random(1);
    for (const double longest_frame : {0.01, 0.1, 1.5}) {
        app::BouncePlayer player(stage, {});
        for (double time = 0; time < 10;) {
            const double seconds = random.uniform(0, longest_frame);
            player.advance(seconds);
            time += seconds;
            ASSERT_TRUE(isNear(player.position(), {0, ballHeightAt(time), 0}, 1e-6)) << time;
        }
    }
}

TEST(BouncePlayer, GlidesBetweenTheClassicSteps) {
    // After n steps the point has fallen dt^2 * n(n + 1) / 2.
    const app::Stage stage = app::makeBounceStage();
    app::BouncePlayer player(stage, {.classic = true});
    player.advance(10.5 * 0.05);
    EXPECT_NEAR(player.position().y, 3 - 0.0025 * (55 + 66) / 2, 1e-12);
}

TEST(BouncePlayer, SlowsDownWhenStepsAreTooShortToKeepUpWith) {
    const app::Stage stage = app::makeBounceStage();
    app::BouncePlayer player(stage, {.velocity = {1, 0, 0}, .dt = 1e-12});
    player.advance(1);
    EXPECT_GT(player.position().x, 0);
    EXPECT_LT(player.position().x, 1e-6);
}

TEST(BouncePlayer, MarksTheSurfaceUnderTheBall) {
    const app::Stage stage = app::makeBounceStage();
    Frame over_box;
    app::BouncePlayer(stage, {}).draw(over_box);
    ASSERT_FALSE(over_box.lines.empty());
    EXPECT_NEAR(over_box.lines[0].from.y, 0.5, 1e-12);

    Frame beside_box;
    app::BouncePlayer(stage, {.from = {2, 3, 0}}).draw(beside_box);
    EXPECT_TRUE(beside_box.lines.empty());
}

TEST(BouncePlayer, RefusesABadStartBeforeAnythingIsShown) {
    const app::Stage stage = app::makeBounceStage();
    EXPECT_THROW(app::BouncePlayer(stage, {.from = {0, 0.55, 0}}), Error);
}

}  // namespace
}  // namespace kouten::test
