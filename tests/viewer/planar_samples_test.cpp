#include <algorithm>
#include <array>
#include <cmath>

#include "app/samples/kit/props.h"
#include "app/samples/marks.h"
#include "tests/support/expectations.h"
#include "tests/viewer/sample_run.h"

namespace kouten::test {
namespace {

/// A disk or a rectangle, as it is drawn.
struct Piece {
    Vec3 center;

    /// From the centre to the middles of two sides.
    std::array<Vec3, 2> arms;

    Color color;
};

/// Blue, then green.
std::array<Piece, 2> piecesOf(const SampleRun& run) {
    const Frame frame = run.frame();
    const auto piece = [](const Surface& surface) {
        const Placement& placement = surface.instances.at(0).placement;
        return Piece{placement.translation(),
                     {placement.linear()[0], placement.linear()[1]},
                     surface.material.value_or(Material{}).emission};
    };
    return {piece(frame.surfaces.at(0)), piece(frame.surfaces.at(1))};
}

void expectRedOnlyIf(bool collide, const Piece& blue, const Piece& green) {
    EXPECT_TRUE(blue.color == Color(collide ? app::palette::kContact : app::palette::kBlue));
    EXPECT_TRUE(green.color == Color(collide ? app::palette::kContact : app::palette::kClear));
}

/// Along the direction in which it is widest, from the centres and the half sides.
double gapOfRectangles(const Piece& a, const Piece& b) {
    const std::array arms = {a.arms[0], a.arms[1], b.arms[0], b.arms[1]};
    double widest = -1e9;
    for (const Vec3& side : arms) {
        const Vec3 axis = glm::normalize(side);
        double gap = std::abs(glm::dot(b.center - a.center, axis));
        for (const Vec3& arm : arms) {
            gap -= std::abs(glm::dot(arm, axis));
        }
        widest = std::max(widest, gap);
    }
    return widest;
}

TEST(DisksSample, TurnsBothRedExactlyWhileTheyTouch) {
    SampleRun run("disks");
    for (const char* motion : {"swinging", "orbiting"}) {
        int touching = 0;
        for (int step = 0; step < 500; ++step) {
            run.step();
            const auto [blue, green] = piecesOf(run);
            const bool touch = glm::distance(blue.center, green.center) <= 2;
            expectRedOnlyIf(touch, blue, green);
            touching += touch ? 1 : 0;
        }
        EXPECT_GT(touching, 50) << motion;
        EXPECT_LT(touching, 450) << motion;
        run.press(Key::O);
    }
}

TEST(DisksSample, CountsRimsThatJustMeetAsTouching) {
    SampleRun run("disks");
    run.press(Key::J, 12);
    run.press(Key::H, 29);
    EXPECT_EQ(run.reading("Verdict"), "apart");
    run.press(Key::H);
    const auto [blue, green] = piecesOf(run);
    ASSERT_EQ(glm::distance(blue.center, green.center), 2);
    expectRedOnlyIf(true, blue, green);
}

TEST(PlanarSamples, MoveBlueByATenthAndStopGreen) {
    for (const char* name : {"disks", "rectangles"}) {
        SampleRun run(name);
        for (const auto& [key, move] :
             {std::pair(Key::H, Vec3(-0.1, 0, 0)), std::pair(Key::J, Vec3(0, -0.1, 0)),
              std::pair(Key::K, Vec3(0, 0.1, 0)), std::pair(Key::L, Vec3(0.1, 0, 0))}) {
            const Vec3 before = piecesOf(run)[0].center;
            run.press(key);
            EXPECT_TRUE(isNear(piecesOf(run)[0].center, before + move, 1e-12)) << name;
        }

        const Vec3 green = piecesOf(run)[1].center;
        run.press(Key::S);
        run.step(20);
        EXPECT_EQ(piecesOf(run)[1].center, green) << name;
        run.press(Key::S);
        run.step(20);
        EXPECT_NE(piecesOf(run)[1].center, green) << name;
    }
}

TEST(RectanglesSample, ShowsTheWidestGapAtAnyTurn) {
    SampleRun run("rectangles");
    EXPECT_EQ(piecesOf(run)[0].arms[0], Vec3(3, 0, 0));
    EXPECT_EQ(piecesOf(run)[1].arms[1], Vec3(0, 1, 0));

    int colliding = 0;
    for (int step = 0; step < 1000; ++step) {
        run.step();
        run.press(Key::U, step % 7 == 6 ? 1 : 0);
        run.press(Key::D, step % 11 == 10 ? 1 : 0);

        const auto [blue, green] = piecesOf(run);
        const double gap = gapOfRectangles(blue, green);
        ASSERT_NEAR(std::stod(run.reading("Gap")), gap, 0.0051);
        expectRedOnlyIf(gap < 0, blue, green);
        colliding += gap < 0 ? 1 : 0;

        // The bar that marks it is as long, and the shadows of one axis are drawn in full colour.
        const std::vector<Line> lines = run.frame().lines;
        const auto bars = [&](const Rgba& color, double length) {
            return std::ranges::count_if(lines, [&](const Line& line) {
                return line.color == color && line.width > 4 &&
                       (length < 0 || std::abs(glm::distance(line.from, line.to) - length) < 1e-9);
            });
        };
        ASSERT_EQ(bars(gap < 0 ? app::palette::kContact : app::palette::kRay, std::abs(gap)), 1);
        ASSERT_EQ(bars(app::palette::kBlue, -1), 1);
    }
    EXPECT_GT(colliding, 100);
    EXPECT_LT(colliding, 900);
}

}  // namespace
}  // namespace kouten::test
