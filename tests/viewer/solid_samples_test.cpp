#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <kouten/collision.h>

#include "app/samples/kit/props.h"
#include "app/samples/marks.h"
#include "tests/support/expectations.h"
#include "tests/viewer/sample_run.h"

namespace kouten::test {
namespace {

TEST(BounceSample, SinksThePointWithinSecondsWhileTheBallKeepsItsHeight) {
    SampleRun run("bounce");
    run.press(Key::F);

    // The top of each box is at 0.5.
    bool has_sunk = false;
    double ball_highest_of_late = 0;
    for (int step = 0; step < 4 * 60; ++step) {
        run.step();
        const std::vector<Instance> fallers = run.copiesOf(app::unitBall());
        has_sunk |= placeOf(fallers.at(0)).y < 0.4;
        ASSERT_GE(placeOf(fallers.at(1)).y, 0.6 - 1e-9);
        if (has_sunk) {
            ball_highest_of_late = std::max(ball_highest_of_late, placeOf(fallers[1]).y);
        }
    }
    EXPECT_TRUE(has_sunk);
    EXPECT_NEAR(ball_highest_of_late, 3, 0.04);
    EXPECT_EQ(run.reading("Ball's peak"), "3.00");
    EXPECT_LT(run.panel().plots.at(0).curves.at(1).values.back(), 0.5);
}

TEST(BounceSample, StartsAgainWhenThePointHasGone) {
    SampleRun run("bounce");
    run.press(Key::F);
    run.step(2000);
    EXPECT_GE(placeOf(run.copiesOf(app::unitBall()).at(0)).y, -0.5);
    EXPECT_LT(run.panel().plots.at(0).curves.at(0).values.size(), 2000U);
}

/// Whether an edge of one copy of a mesh passes through the other.
bool isPiercedByAnEdge(const Collider& model, const Placement& pierced, const Placement& piercing) {
    return std::ranges::any_of(model.triangles(), [&](const Triangle& triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = pierced.pointToLocal(piercing.pointToWorld(triangle[i]));
            const Vec3 to = pierced.pointToLocal(piercing.pointToWorld(triangle[(i + 1) % 3]));
            if (from != to &&
                hasIntersection(model, {from, to - from, 0, glm::distance(from, to)})) {
                return true;
            }
        }
        return false;
    });
}

TEST(ProxiesSample, RaisesFalseAlarmsButNeverMisses) {
    SampleRun run("proxies");
    const app::SharedMesh mesh = run.frame().surfaces.at(0).mesh;
    const Collider model(mesh->positions, mesh->triangles);

    std::map<std::string, int> false_alarms;
    std::set<std::string> all_clear_once;
    int hits = 0;
    for (int look = 0; look < 150; ++look) {
        run.step(10);
        const std::vector<Instance> pair = run.copiesOf(mesh);
        const bool hit = isPiercedByAnEdge(model, pair.at(0).placement, pair.at(1).placement) ||
                         isPiercedByAnEdge(model, pair[1].placement, pair[0].placement);
        hits += hit ? 1 : 0;

        for (const app::Reading& verdict : run.panel().readings) {
            ASSERT_EQ(verdict.value.starts_with("hit"), hit) << verdict.label << " at " << look;
            ASSERT_TRUE(verdict.value.ends_with("s")) << "no cost in: " << verdict.value;
            false_alarms[verdict.label] += verdict.value.starts_with("false alarm") ? 1 : 0;
            if (verdict.value.starts_with("clear")) {
                all_clear_once.insert(verdict.label);
            }
        }
    }
    EXPECT_GT(hits, 10);
    EXPECT_EQ(all_clear_once.size(), 5U);
    EXPECT_GT(false_alarms["Sphere"], false_alarms["Oriented box"]);
    EXPECT_GT(false_alarms["Box"], false_alarms["Oriented box"]);
    EXPECT_GT(false_alarms["Oriented box"], false_alarms["Hull"]);
    EXPECT_GT(false_alarms["Hull"], 0);
    EXPECT_EQ(false_alarms["Exact"], 0);
}

TEST(ProbesSample, KeepsTheFigureOnTheTerrainAndOutOfTheWalls) {
    SampleRun run("probes");
    const app::SharedMesh ground = run.frame().surfaces.at(0).mesh;
    const Collider terrain(ground->positions, ground->triangles);
    const std::vector<Instance> walls = run.copiesOf(app::unitBox());
    ASSERT_GE(walls.size(), 4U);

    Vec3 body = placeOf(run.copiesOf(app::unitBall()).at(0));
    double nearest_wall = 1e9;
    std::set<std::pair<long, long>> squares_visited;
    for (int step = 0; step < 10'000; ++step) {
        run.step();
        run.press(Key::H, step > 7000 && step % 60 < 8 ? 1 : 0);

        const Vec3 before = std::exchange(body, placeOf(run.copiesOf(app::unitBall()).at(0)));
        ASSERT_LT(glm::distance(before, body), 0.2) << "it jumped at " << step;
        ASSERT_LT(std::abs(getSignedDistance(terrain, body - Vec3(0, 0.5, 0))), 1e-9) << step;
        for (const Instance& wall : walls) {
            const Vec3 in_wall = glm::clamp(body, wall.placement.pointToWorld(Vec3(-1)),
                                            wall.placement.pointToWorld(Vec3(1)));
            nearest_wall = std::min(nearest_wall, glm::distance(body, in_wall));
        }
        squares_visited.emplace(std::lround(body.x), std::lround(body.z));
    }

    // Its hands reach 0.35, and its whiskers 0.6.
    EXPECT_GT(nearest_wall, 0.35);
    EXPECT_LT(nearest_wall, 0.61);
    EXPECT_GT(squares_visited.size(), 20U);
}

/// In how many steps a ball is seen behind the far wall, which has detection off, and the near one.
std::array<int, 2> sightingsBehindWalls(SampleRun& run) {
    std::array<int, 2> sightings{};
    for (int step = 0; step < 2000; ++step) {
        run.step();
        for (const Instance& ball : run.copiesOf(app::unitBall())) {
            sightings[placeOf(ball).z < 0 ? 0 : 1] += placeOf(ball).x > 0 ? 1 : 0;
        }
    }
    return sightings;
}

TEST(TunnellingSample, LetsFastBallsPassOnlyWithDetectionOff) {
    SampleRun run("tunnelling");
    for (const Key speed : {Key::Digit2, Key::Digit3}) {
        run.press(speed);
        const auto [off, on] = sightingsBehindWalls(run);
        EXPECT_GT(off, 1000);
        EXPECT_EQ(on, 0);
        EXPECT_FALSE(run.reading("Detection off").starts_with("0 of"));
        EXPECT_TRUE(run.reading("Detection on").starts_with("0 of"));
        EXPECT_FALSE(run.reading("Detection on").starts_with("0 of 0"));
    }
}

TEST(TunnellingSample, StopsSlowBallsEitherWay) {
    SampleRun run("tunnelling");
    run.press(Key::Digit1);
    EXPECT_EQ(sightingsBehindWalls(run), (std::array{0, 0}));
}

TEST(WalkingSample, MakesItsRoundOverThePlatformOnlyIfItClimbs) {
    SampleRun run("walking");
    const auto visits_in = [&](int steps) {
        int visits = 0;
        bool was_up = false;
        for (int step = 0; step < steps; ++step) {
            run.step();
            const bool is_up = run.reading("Height") == "1.00";
            visits += is_up && !was_up && run.reading("Ground") != "None" ? 1 : 0;
            was_up = is_up;
        }
        return visits;
    };
    EXPECT_EQ(visits_in(1200), 2);
    run.press(Key::C);
    EXPECT_EQ(visits_in(900), 0);
}

/// How often two balls overlap, by how many of the two are of group 1.
struct Meetings {
    std::array<int, 3> overlaps{};
    std::array<int, 3> marked{};
    int on_ground = 0;
};

Meetings watchMeetings(SampleRun& run) {
    Meetings meetings;
    for (int step = 0; step < 600; ++step) {
        run.step();
        const std::vector<Instance> balls = run.copiesOf(app::unitBall());
        const std::vector<Dot> marks = run.frame().dots;
        meetings.on_ground += static_cast<int>(marks.size());

        for (std::size_t a = 0; a < balls.size(); ++a) {
            const double radius = balls[a].placement.linear()[0].x;
            for (std::size_t b = a + 1; b < balls.size(); ++b) {
                const Vec3 between = placeOf(balls[b]) - placeOf(balls[a]);
                if (glm::length(between) < 2 * radius) {
                    const Vec3 rim = placeOf(balls[a]) + glm::normalize(between) * radius;
                    const bool is_marked = std::ranges::any_of(marks, [&](const Dot& mark) {
                        return glm::distance(mark.center, rim) < 1e-9;
                    });
                    const std::size_t of_group_one =
                        (balls[a].tint == app::palette::kBlue ? 0 : 1) +
                        (balls[b].tint == app::palette::kBlue ? 0 : 1);
                    ++meetings.overlaps[of_group_one];
                    meetings.marked[of_group_one] += is_marked ? 1 : 0;
                    meetings.on_ground -= is_marked ? 1 : 0;
                }
            }
        }
    }
    return meetings;
}

TEST(FilteringSample, MakesOnlyTheContactsThatTheMasksAllow) {
    SampleRun run("filtering");
    const Meetings meetings = watchMeetings(run);
    EXPECT_GT(std::ranges::min(meetings.overlaps), 100);
    EXPECT_EQ(meetings.marked, (std::array{meetings.overlaps[0], 0, 0}));
    EXPECT_GT(meetings.on_ground, 5000);
    for (const Instance& ball : run.copiesOf(app::unitBall())) {
        EXPECT_GT(placeOf(ball).y, 0.3);
    }
}

TEST(FilteringSample, FollowsChangedMasks) {
    SampleRun run("filtering");
    run.press(Key::E);
    run.press(Key::D);
    const Meetings meetings = watchMeetings(run);
    EXPECT_GT(std::ranges::min(meetings.overlaps), 100);
    EXPECT_EQ(meetings.marked, (std::array{0, meetings.overlaps[1], 0}));

    run.press(Key::Q);
    run.press(Key::A);
    EXPECT_EQ(watchMeetings(run).on_ground, 0);
}

}  // namespace
}  // namespace kouten::test
