#include <algorithm>

#include "app/viewer/launch.h"
#include "app/viewer/snapshot.h"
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
    for (const app::Pose& pose : extremePoses()) {
        const Image image = app::launchView(justThese({makeRedCube(pose)}), smallScreenshot())
                                .value_or(Image(1, 1));
        EXPECT_NEAR(shareOfHue(image, 0), 0.4, 0.2);
        EXPECT_GT(shareOfHue(image, 1), 0);
        EXPECT_GT(shareOfHue(image, 2), 0);
    }
}

TEST(Screenshot, OfTheBounceDependsOnTheFrameAlone) {
    for (const bool classic : {false, true}) {
        const auto after = [&](std::uint64_t frames) {
            app::LaunchOptions options = smallScreenshot();
            options.frames = frames;
            return app::launchBounce(justThese({}), {.classic = classic}, options);
        };
        EXPECT_TRUE(after(25) == after(25));
        EXPECT_FALSE(after(25) == after(26));
    }
}

TEST(Screenshot, WithPanelsHasTheSceneBesideThemAndSpellsJapanese) {
    const auto picture_of = [](const std::string& path) {
        app::Item cube = makeRedCube();
        cube.path = path;
        const app::LaunchOptions options{
            .width = 480, .height = 240, .screenshot = true, .panels = true};
        return app::launchView(justThese({cube}), options).value_or(Image(1, 1));
    };
    const Image image = picture_of("交点.obj");
    const double in_right_half = shareOfHue(app::cropped(image, {240, 0, {240, 240}}), 0);
    EXPECT_GT(in_right_half, 0.2);
    EXPECT_EQ(shareOfHue(image, 0), in_right_half / 2);

    // Without their shapes, the two names would be the same question marks.
    EXPECT_FALSE(image == picture_of("五重.obj"));
}

TEST(Screenshot, IsRefusedAtAnAbsurdSize) {
    EXPECT_TRUE(isRefused("size 100000x800", [] {
        app::launchView(justThese({}), {.width = 100'000, .screenshot = true});
    }));
}

}  // namespace
}  // namespace kouten::test
