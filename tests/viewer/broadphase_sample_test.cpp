#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "app/samples/kit/props.h"
#include "app/stage/numbers.h"
#include "tests/viewer/sample_run.h"

namespace kouten::test {
namespace {

TEST(BroadphaseSample, FindsWithEachMethodWhatBruteForceFinds) {
    SampleRun run("broadphase");
    std::set<std::size_t> structure_sizes;
    for (const auto& [key, method] :
         {std::pair(Key::Digit4, "GPU grid"), std::pair(Key::Digit3, "Grid"),
          std::pair(Key::Digit2, "Sweep and prune"), std::pair(Key::Digit1, "Tree")}) {
        EXPECT_EQ(run.reading(method), "not run yet");
        run.press(key);
        run.step(10);
        EXPECT_TRUE(run.reading(method).ends_with("s"));

        const Frame frame = run.frame();
        const std::vector<Instance>& balls = frame.surfaces.at(1).instances;
        ASSERT_GE(balls.size(), 2000U);
        std::vector<Vec3> centers(balls.size());
        std::ranges::transform(balls, centers.begin(), placeOf);

        constexpr double kDiameter = 0.1;
        std::size_t pairs = 0;
        std::vector<bool> is_paired(balls.size());
        for (std::size_t a = 0; a < balls.size(); ++a) {
            for (std::size_t b = a + 1; b < balls.size(); ++b) {
                if (std::abs(centers[a].x - centers[b].x) <= kDiameter &&
                    std::abs(centers[a].z - centers[b].z) <= kDiameter) {
                    ++pairs;
                    is_paired[a] = is_paired[b] = true;
                }
            }
            ASSERT_EQ(balls[a].tint == app::palette::kOrange, is_paired[a]) << method;
        }
        EXPECT_GT(pairs, 50U);
        EXPECT_EQ(run.reading("Pairs found"), app::withThousands(pairs)) << method;
        EXPECT_GT(frame.lines.size(), 12U) << method;
        structure_sizes.insert(frame.lines.size());
    }
    EXPECT_EQ(structure_sizes.size(), 4U);
}

}  // namespace
}  // namespace kouten::test
