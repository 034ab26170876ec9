#include <algorithm>

#include "app/viewer/launch.h"
#include "tests/support/expectations.h"
#include "tests/viewer/stages.h"

namespace kouten::test {
namespace {

app::LaunchOptions smallScreenshot() {
    return {.width = 320, .height = 240, .screenshot = true};
}

/// The share of the pixels that are clearly red (0), green (1) or blue (2).
double shareOfHue(const Image& image, std::size_t channel) {
    const auto count = std::ranges::count_if(image.pixels(), [&](const Pixel& pixel) {
        return pixel[channel] > 60 + std::max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]);
    });
    return static_cast<double>(count) / static_cast<double>(image.pixels().size());
}

TEST(Screenshot, FramesAModelOfAnySizeAndPlaceWithItsAxes) {
    for (const Placement& placement : extremePlacements()) {
        const app::Stage stage({makeRedCube(placement)});
        const Image image = app::launchView(stage, smallScreenshot()).value_or(Image(1, 1));
        EXPECT_NEAR(shareOfHue(image, 0), 0.4, 0.2);
        EXPECT_GT(shareOfHue(image, 1), 0);
        EXPECT_GT(shareOfHue(image, 2), 0);
    }
}

TEST(Screenshot, OfTheBounceDependsOnTheFrameAlone) {
    const app::Stage stage = app::makeBounceStage();
    for (const bool classic : {false, true}) {
        const auto after = [&](std::uint64_t frames) {
            app::LaunchOptions options = smallScreenshot();
            options.frames = frames;
            return app::launchBounce(stage, {.classic = classic}, options);
        };
        EXPECT_TRUE(after(25) == after(25));
        EXPECT_FALSE(after(25) == after(26));
    }
}

TEST(Screenshot, IsRefusedAtAnAbsurdSize) {
    EXPECT_TRUE(isRefused("size 100000x800", [] {
        app::launchView(app::Stage({}), {.width = 100'000, .screenshot = true});
    }));
}

}  // namespace
}  // namespace kouten::test
