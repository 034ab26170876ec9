// 2D drawing, and the framework's layers.

#include <climits>
#include <numbers>

#include "tests/graphics3d/studio.h"
#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"

namespace kouten::graphics3d {
namespace {

class Drawing : public ::testing::Test {
public:
    Drawing() {
        setGraphics2DColor(renderer, 0, 0, 0, 0);
        paintGraphics2D(renderer);
    }

    struct Ink {
        double area = 0;
        glm::ivec2 low{INT_MAX};
        glm::ivec2 high{-1};
    };

    /// What has been drawn, which is then wiped.
    Ink takeInk() const {
        const Array2<int> alpha = getGraphicsPixelAlpha(graphics);
        Ink ink;
        for (int y = 0; y < std::ssize(alpha); ++y) {
            for (int x = 0; x < std::ssize(alpha[y]); ++x) {
                ink.area += alpha[y][x] / 255.0;
                if (alpha[y][x] > 100) {
                    ink.low = glm::min(ink.low, glm::ivec2(x, y));
                    ink.high = glm::max(ink.high, glm::ivec2(x, y));
                }
            }
        }
        clearGraphics2D(renderer);
        return ink;
    }

    Context context;
    int graphics = newGraphics();
    int renderer = newGraphics2DRenderer(100, 80, graphics);
};

TEST_F(Drawing, ShapesCoverTheirAreas) {
    drawRect(renderer, 10, 20, 30, 5, true);
    const Ink rectangle = takeInk();
    EXPECT_EQ(rectangle.area, 150);
    EXPECT_EQ(rectangle.low, glm::ivec2(10, 20));
    EXPECT_EQ(rectangle.high, glm::ivec2(39, 24));

    drawRectangle(renderer, 10, 20, 30, 5, false);
    EXPECT_EQ(takeInk().area, 2 * (30 + 5));
    drawOval(renderer, 10, 10, 60, 40, true);
    EXPECT_NEAR(takeInk().area, std::numbers::pi * 30 * 20, 2);
    drawEllipse(renderer, 10, 10, 40, 40, false);
    EXPECT_NEAR(takeInk().area, std::numbers::pi * 40, 2);
    drawPoint(renderer, 0, 0, 20, true);
    EXPECT_NEAR(takeInk().area, std::numbers::pi * 100, 1);

    drawLine(renderer, 50, 70, 30, 10);
    const Ink line = takeInk();
    EXPECT_NEAR(line.area, 61, 0.5);
    EXPECT_EQ(line.low, glm::ivec2(30, 10));
}

TEST_F(Drawing, AnyPlaceIsCutToThePicture) {
    drawLine(renderer, INT_MIN, 5, INT_MAX, 5);
    EXPECT_EQ(takeInk().area, 100);
    drawRect(renderer, 90, 70, INT_MAX, INT_MAX, true);
    EXPECT_EQ(takeInk().area, 100);
    drawPoint(renderer, 0, 0, INT_MAX, true);
    EXPECT_EQ(takeInk().area, 8000);
    drawOval(renderer, 50, 50, -20, -20, true);
    drawRect(renderer, 50, 50, -20, 20, false);
    drawText(renderer, INT_MAX, INT_MIN, 0, INT_MAX, "far away");
    EXPECT_EQ(takeInk().area, 0);
}

TEST_F(Drawing, AlphaBlendsAndLeavesCopiesAlone) {
    setDrawColor(renderer, 255, 0, 0, 51);
    drawRect(renderer, 0, 0, 1, 1, true);
    const int copy = newGraphics(graphics);
    setDrawColor(renderer, {0, 0, 255, 51});
    drawRect(renderer, 0, 0, 1, 1, true);

    // The opacity is 1 - 0.8^2, of which red has 0.16 and blue 0.2.
    EXPECT_EQ(getGraphicsPixel(graphics)[0][0], (std::vector{113, 0, 142, 92}));
    EXPECT_EQ(getGraphicsPixel(copy)[0][0], (std::vector{255, 0, 0, 51}));
}

TEST_F(Drawing, TextStandsOnItsBaselineAndWraps) {
    setDrawFontSize(renderer, 20);
    drawText(renderer, 10, 30, "H");
    const Ink letter = takeInk();
    EXPECT_EQ(letter.high.y, 29);
    EXPECT_NEAR(letter.low.y, 30 - 0.73 * 20, 1.5);
    EXPECT_NEAR(letter.low.x, 11, 1);

    drawText(renderer, 10, 20, 50, 25, "HH HH\nH");
    const Ink lines = takeInk();
    EXPECT_EQ(lines.high.y, 69);
    EXPECT_LT(lines.high.x, 42);
    EXPECT_NEAR(lines.area / letter.area, 5, 0.1);
    EXPECT_TRUE(test::isRefused("from 1 to 2048", [&] { setDrawFontSize(renderer, 0); }));
}

TEST(PictureCopies, AreResizedCroppedAndRecoloured) {
    const Context context;
    const Array2<int> opaque{{255, 255}};
    const int pair = newGraphics({{0, 200}}, {{1, 2}}, {{3, 4}}, opaque);
    EXPECT_EQ(getGraphicsPixelRed(newGraphics(pair, 4, 1, false)), (Array2<int>{{0, 0, 200, 200}}));
    EXPECT_EQ(getGraphicsPixelRed(newGraphics(pair, 4, 1, true)), (Array2<int>{{0, 50, 150, 200}}));
    EXPECT_EQ(getGraphicsPixelRed(newGraphics(pair, 1, 2, true)), (Array2<int>{{100}, {100}}));
    EXPECT_EQ(getGraphicsPixel(newGraphics(pair, 1, 0, 2, 1)),
              (Array3<int>{{{200, 2, 4, 255}, {0, 0, 0, 0}}}));
    EXPECT_EQ(getGraphicsPixelBlue(newGraphics(pair, 0, 1, 3, 255, 9, 8, 7, 6)),
              (Array2<int>{{7, 4}}));

    setGraphicsPixel(pair, {{{5, 6, 7, 8}}});
    EXPECT_EQ(getGraphicsPixelGreen(pair), Array2<int>{{6}});
    EXPECT_TRUE(test::isRefused("differ in size",
                                [&] { setGraphicsPixel(pair, opaque, opaque, opaque, {{1}}); }));
}

TEST(Layers, TheSceneLiesBetweenThemInTheWindowAndInAnExport) {
    const Context context;
    const test::ScratchFolder folder;
    setRunOptions({.headless = true, .frames = 3});
    EXPECT_EQ(getBackgroundGraphics(), -1);
    EXPECT_TRUE(test::isRefused("back layer is off", [] { setForegroundRendererState(true); }));
    EXPECT_TRUE(test::isRefused("back layer is off", [] { getForegroundRenderer(); }));

    setBackgroundRendererState(true);
    setForegroundRendererState(true);
    setBackgroundColor(9, 9, 9, 255);
    setWindowSize(130, 100);
    setMarginLeft(30);
    setMagnification(100);
    const int square = Studio::newSquare();
    setPolygonColor(square, 0, 255, 0, 255);
    setPolygonEmissive(square, 1);
    mountPolygon(square, getRenderer());

    int paints = 0;
    runFramework({.onPaint = [&](int) {
        setDrawColor(getBackgroundRenderer(), 255, 0, 0, 255);
        drawRect(getBackgroundRenderer(), 20, 20, 60, 60, true);
        setDrawColor(getForegroundRenderer(), 0, 0, 255, 255);
        drawRect(getForegroundRenderer(), 50, 50, 5, 5, true);
        drawRect(getForegroundRenderer(), paints++, 0, 1, 1, true);
        exportFrame(folder.path() / "a.png", "PNG", 100);
    }});

    const Image window = lastPicture().value_or(Image(1, 1));
    const Image exported = loadImage(folder.path() / "a.png");
    ASSERT_EQ(exported.width(), 100);
    EXPECT_EQ(window.at(29, 50), grey(238));
    for (const auto& [x, y, color] :
         {std::tuple(2, 0, grey(9)), std::tuple(3, 0, kOpaqueBlue), std::tuple(25, 25, kOpaqueRed),
          std::tuple(52, 52, kOpaqueBlue)}) {
        EXPECT_EQ(exported.at(x, y), color) << x;
        EXPECT_EQ(window.at(30 + x, y), color) << x;
    }
    EXPECT_TRUE(isColor(exported.at(45, 45), kOpaqueGreen, 20));

    setBackgroundRendererState(false);
    EXPECT_EQ(getBackgroundColor(), (std::vector{9, 9, 9, 255}));
}

}  // namespace
}  // namespace kouten::graphics3d
