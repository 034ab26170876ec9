// Labels and pictures.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "tests/renderer/canvas.h"
#include "tests/support/scratch_folder.h"

namespace kouten::test {
namespace {

class Cards : public Canvas {
public:
    /// Draws one text alone, centred.
    double areaOf(const std::string& text, float pixel_height) {
        frame.labels = {{.text = text, .pixel_height = pixel_height, .anchor = {0.5, 0.5}}};
        draw();
        return area();
    }

    /// How many separate runs of ink a column of the picture crosses.
    int strokesAcross(int x) const {
        int strokes = 0;
        for (int y = 1; y < kSide; ++y) {
            strokes += image.at(x, y)[0] >= 128 && image.at(x, y - 1)[0] < 128 ? 1 : 0;
        }
        return strokes;
    }
};

TEST_F(Cards, TextHasTheShapesOfItsCharacters) {
    for (const auto& [text, strokes] :
         {std::pair{"一", 1}, {"二", 2}, {"三", 3}, {"=", 2}, {"二\n三", 5}}) {
        areaOf(text, 40);
        EXPECT_EQ(strokesAcross(kSide / 2), strokes) << text;
    }
    EXPECT_EQ(areaOf(" \t\r\n", 40), 0);
    EXPECT_TRUE(renderer.takeWarnings().empty());
}

TEST_F(Cards, TextGrowsWithItsTwoHeightsAndStaysSharp) {
    const double small = areaOf("H", 20);
    EXPECT_NEAR(areaOf("H", 40) / small, 4, 0.1);
    EXPECT_NEAR(areaOf("H", 110) / small, 5.5 * 5.5, 0.6);

    frame.pixel_scale = 2;
    frame.labels = {{.position = {0, 0, 5}, .text = "H", .height = 0.5, .pixel_height = 10}};
    draw();
    EXPECT_NEAR(area() / small, 4, 0.1);

    // The edge of a bar passes through the picture at some anchor, and is at most two pixels wide.
    int edges = 0;
    for (int percent = 30; percent < 70; percent += 5) {
        frame.labels = {{.text = "|", .pixel_height = 2000, .anchor = {percent / 100.0, 0.5}}};
        draw();
        const auto row = image.pixels().first(kSide);
        edges += row.front() != row.back() ? 1 : 0;
        EXPECT_LE(std::ranges::count_if(row, [](const Pixel& p) { return p[0] % 255 != 0; }), 2);
    }
    EXPECT_GT(edges, 0);
}

TEST_F(Cards, LabelHangsFromItsAnchorOnItsPlate) {
    frame.labels = {{.text = "三", .pixel_height = 20}};
    draw();
    const Vec3 before = centroid();
    frame.labels[0].anchor.y = 1;
    frame.labels[0].pixel_offset = {-40, 10};
    frame.labels[0].background = {0, 0, 1, 1};
    draw();
    EXPECT_TRUE(isNear(centroid() - before, {-2, -0.5, 0}, 0.01));
    EXPECT_TRUE(shows({-2.1, 0}, kBlue));
    EXPECT_TRUE(shows({-2.6, 0}, kBlack));
    EXPECT_TRUE(shows({-1.5, 0.8}, kBlack));
}

TEST_F(Cards, LabelIsHiddenAsMuchAsAsked) {
    const double in_sight = areaOf("Kouten", 24);
    add(makeSquare(3), kBlue, Placement().moved({0, 0, 1}));
    for (const float share : {0.0F, 0.5F, 1.0F}) {
        frame.labels[0].show_through = share;
        draw();
        EXPECT_NEAR(area(), share * in_sight, 2);
    }
    frame.labels[0].position.z = 20;
    draw();
    EXPECT_EQ(area(), 0);
}

TEST_F(Cards, TextOutlastsAFullAtlas) {
    frame.labels = {{.position = {-3, -3, 0}, .text = "交点 Kouten", .pixel_height = 20}};
    draw();
    const Image alone = image;

    // Clear labels of many large glyphs come before it and after it.
    for (const char* text : {"交", "点", "球", "箱", "線", "面", "網", "影", "鏡", "壁"}) {
        for (const float height : {180.0F, 220.0F, 260.0F, 310.0F, 380.0F}) {
            frame.labels.push_back({.text = text, .color = Rgba(0), .pixel_height = height});
        }
    }
    const std::vector<Label> labels = frame.labels;
    frame.labels.insert(frame.labels.begin(), labels.begin() + 1, labels.end());
    draw();
    EXPECT_TRUE(image == alone);
}

TEST_F(Cards, LargeTextShowsNothingOfWhatTheAtlasHeldBefore) {
    const Label text{.position = {-3, -1, 0}, .text = "-.,_'~=:;^", .pixel_height = 49};
    frame.labels = {text};
    draw();
    const Image fresh = image;

    // Clear labels of dense glyphs come before it, and overflow the atlas.
    frame.labels.clear();
    for (int size = 0; size < 10; ++size) {
        const float height = 384 * std::exp2(-0.25F * static_cast<float>(size)) - 1;
        for (const char* dense :
             {"■",  "●",  "◆",  "鬱", "驫", "麗", "議", "織", "響", "闘", "覧",
              "襲", "鑑", "籠", "曇", "護", "躍", "欄", "露", "艦", "臓", "競"}) {
            frame.labels.push_back({.text = dense, .color = Rgba(0), .pixel_height = height});
        }
    }
    frame.labels.push_back(text);
    draw();

    int differences = 0;
    for (std::size_t i = 0; i < image.pixels().size(); ++i) {
        differences += std::abs(image.pixels()[i][0] - fresh.pixels()[i][0]) > 2 ? 1 : 0;
    }
    EXPECT_EQ(differences, 0);
}

TEST_F(Cards, BadFontIsToldOfOnce) {
    const ScratchFolder folder;
    const std::filesystem::path cut_short = folder.path() / "font.ttf";
    std::filesystem::copy_file(findFont().value(), cut_short);
    std::filesystem::resize_file(cut_short, 5000);

    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads this variable.
    setenv("KOUTEN_FONT", cut_short.c_str(), 1);
    EXPECT_EQ(areaOf("A", 20), 0);
    unsetenv("KOUTEN_FONT");
    // NOLINTEND(concurrency-mt-unsafe)

    draw();
    const std::vector<std::string> warnings = renderer.takeWarnings();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_NE(warnings[0].find("font.ttf"), std::string::npos);
}

TEST_F(Cards, PictureStandsUprightAtItsSizeAndDepth) {
    Image flag(16, 16, {0, 255, 0, 0});
    std::fill_n(flag.pixels().begin(), 16 * 8, Pixel{255, 0, 0, 255});
    frame.pictures = {{.position = {0, 0, -10},
                       .image = std::make_shared<const Image>(flag),
                       .size = {8, 4},
                       .anchor = {0.25, 0.5}}};
    draw();
    EXPECT_NEAR(area(), 80 * 20, 4);
    EXPECT_TRUE(isNear(centroid(), {1, 0.5, 0}, 0.01));
    EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](const Pixel& p) { return p[1] == 0; }));

    frame.pictures[0].tint.a = 0.5F;
    add(makeSquare(1), kBlue);
    draw();
    EXPECT_TRUE(shows({0, 0.5}, kBlue));
    EXPECT_TRUE(shows({2, 0.5}, kRed * 0.5));

    // A new image may come to lie where an old one did.
    for (const Pixel& color : {Pixel{0, 255, 0, 255}, Pixel{0, 0, 255, 255}}) {
        frame.pictures[0].image.reset();
        frame.pictures[0].image = std::make_shared<const Image>(1, 1, color);
        draw();
        EXPECT_TRUE(shows({2, 0.5}, Vec3(color[0], color[1], color[2]) / 510.0));
    }
    frame.pictures[0].image.reset();
    EXPECT_TRUE(isRefused("needs an image", [&] { draw(); }));
}

}  // namespace
}  // namespace kouten::test
