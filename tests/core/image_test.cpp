#include <kouten/core/image.h>

#include <algorithm>
#include <string>

#include "tests/support/expectations.h"
#include "tests/support/random.h"
#include "tests/support/scratch_folder.h"

namespace kouten::test {
namespace {

using namespace std::string_literals;

std::string fileOf(const std::vector<std::uint8_t>& bytes) {
    return {bytes.begin(), bytes.end()};
}

std::string pngOf(const Image& image) {
    return fileOf(encodePng(image));
}

TEST(Image, SurvivesAsPngWithAlphaOnlyWhereNeeded) {
    constexpr std::size_t kColorTypeOffset = 25;
    const ScratchFolder folder;
    Random random(1);
    const auto level = [&] { return static_cast<std::uint8_t>(random.integer(0, 255)); };

    for (const bool is_opaque : {true, false}) {
        Image image(13, 7);
        for (Pixel& pixel : image.pixels()) {
            pixel = {level(), level(), level(), is_opaque ? std::uint8_t{255} : level()};
        }
        EXPECT_EQ(pngOf(image)[kColorTypeOffset], is_opaque ? 2 : 6);
        EXPECT_TRUE(loadImage(folder.write("misnamed.jpg", pngOf(image))) == image);
    }
}

TEST(Image, SurvivesAsBmpOnWhite) {
    const ScratchFolder folder;
    Image image(3, 2, {10, 20, 30, 255});
    Image expected = image;
    image.at(2, 0) = {0, 255, 100, 51};
    expected.at(2, 0) = {204, 255, 224, 255};

    const std::string file = fileOf(encodeBmp(image));
    EXPECT_TRUE(file.starts_with("BM"));
    EXPECT_TRUE(loadImage(folder.write("picture", file)) == expected);
}

TEST(Image, JpegTradesSizeForLikeness) {
    const ScratchFolder folder;
    Image image(32, 16);
    for (int i = 0; i < 32 * 16; ++i) {
        image.at(i % 32, i / 32)[0] = static_cast<std::uint8_t>(i % 32 * 4 + i / 32 * 7);
    }
    const auto worst_error = [&](int quality) {
        const Image read = loadImage(folder.write("picture", fileOf(encodeJpeg(image, quality))));
        int worst = 0;
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            worst = std::max(worst, std::abs(read.pixels()[i][0] - image.pixels()[i][0]));
        }
        return worst;
    };
    EXPECT_LE(worst_error(100), 3);
    EXPECT_GT(worst_error(0), 20);
    EXPECT_LT(encodeJpeg(image, 0).size(), encodeJpeg(image, 100).size());
    EXPECT_TRUE(fileOf(encodeJpeg(image)).starts_with("\xff\xd8"));
    EXPECT_TRUE(isRefused("not 101", [&] { encodeJpeg(image, 101); }));
}

TEST(Image, IsReadFromEachFormOfPpmAndPgm) {
    const ScratchFolder folder;
    Image expected(1, 2, {255, 255, 255, 255});
    expected.at(0, 1) = {51, 51, 51, 255};
    for (const std::string& file :
         {"P2 1 2 5\n5 1"s, "P3\n# a comment\n1 2\n10\n10 10 10 2 2 2\n"s, "P5 1 2 255\n\xff\x33"s,
          "P5 1 2 1000\n\x03\xe8\x00\xc8"s, "P6 1 2 255\n\xff\xff\xff\x33\x33\x33"s}) {
        EXPECT_TRUE(loadImage(folder.write("picture", file)) == expected) << file;
    }
}

TEST(Image, BadFileIsRefusedByName) {
    const ScratchFolder folder;
    const auto is_refused = [&](std::string_view words, const std::string& bytes) {
        return isRefused(words, [&] { loadImage(folder.write("bad", bytes)); });
    };
    EXPECT_TRUE(isRefused("gone.png: No such", [&] { loadImage(folder.path() / "gone.png"); }));
    EXPECT_TRUE(isRefused("not a PNG", [&] { loadImage(folder.path()); }));
    EXPECT_TRUE(is_refused("bad: not a PNG", ""));
    EXPECT_TRUE(is_refused("cut short", pngOf(Image(64, 64)).substr(0, 60)));
    EXPECT_TRUE(is_refused("cut short", "P6 2 2 255\nabc"));
    EXPECT_TRUE(is_refused("16384", "P6 100000 100000 255\n"));

    std::string too_wide = pngOf(Image(1, 1));
    too_wide[17] = 1;  // The second byte of the width.
    EXPECT_TRUE(is_refused("65537x1", too_wide));
}

TEST(Image, NeedsAPixelAtLeast) {
    EXPECT_TRUE(isRefused("0x4", [] { return Image(0, 4); }));
}

}  // namespace
}  // namespace kouten::test
