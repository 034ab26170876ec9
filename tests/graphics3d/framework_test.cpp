#include <stdexcept>
#include <string>

#include "graphics3d/src/gui/window_events.h"
#include "tests/graphics3d/studio.h"
#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"

namespace kouten::graphics3d {
namespace {

class Framework : public ::testing::Test {
public:
    using Step = std::function<void()>;

    Framework() { setRunOptions({.headless = true, .frames = 3, .arguments = {"a", "b"}}); }

    /// Runs it, and gives the names of the callbacks in the order of their calls.
    std::string trace(const Step& at_start = {}, const Step& at_update = {}) {
        std::string calls;
        const auto log = [&](const char* name, const Step& step) {
            return [&calls, name, step](int renderer) {
                EXPECT_EQ(renderer, getRenderer());
                if (step) {
                    step();
                }
                calls += (calls.empty() ? "" : " ") + std::string(name);
            };
        };
        status = runFramework({.onStart = log("start", at_start),
                               .onUpdate = log("update", at_update),
                               .onPaint = log("paint", {}),
                               .onResize = log("resize", {}),
                               .onExit = log("exit", {})});
        return calls;
    }

    static Image picture() { return lastPicture().value_or(Image(1, 1)); }

    Context context;
    int status = -1;
};

TEST_F(Framework, CallsBackInTheOriginalsOrder) {
    EXPECT_EQ(trace(), "start paint update paint update paint update paint exit");
    EXPECT_EQ(status, 0);
    EXPECT_EQ(trace([] { setWindowSize(40, 30); }, [] { setMainLoopState(false); }),
              "start resize paint update paint exit");
    EXPECT_EQ(trace([] { setMarginTop(3); }, [] { setAnimationState(false); }),
              "start resize paint update paint exit");
    EXPECT_FALSE(getAnimationState());
    EXPECT_FALSE(getMainLoopState());
}

TEST_F(Framework, FollowsItsWindow) {
    int updates = 0;
    const auto act = [&] {
        receive(getWindow(), {++updates == 1 ? Event(RedrawEvent{{50, 20}}) : CloseEvent{}});
    };
    EXPECT_EQ(trace({}, act), "start paint update paint resize update paint exit");
    EXPECT_EQ(getWindowSize(), (std::vector{50, 20}));
    EXPECT_EQ(getGraphicsWidth(getGraphics()), 50);
}

TEST_F(Framework, EndsAtAnExitOrAnError) {
    EXPECT_EQ(runProgram([&] { EXPECT_EQ(trace({}, [] { exitProgram(7); }), "start paint"); }), 7);
    EXPECT_EQ(status, 7);
    EXPECT_THROW(trace({}, [] { throw std::logic_error("mine"); }), std::logic_error);
    EXPECT_TRUE(test::isRefused("running already", [&] { trace([] { runFramework({}); }); }));

    setRunOptions({.headless = true});
    EXPECT_EQ(trace(), "start paint update paint exit");
}

TEST_F(Framework, StartsWithTheOriginalsSettings) {
    EXPECT_EQ(getWindowSize(), (std::vector{800, 600}));
    EXPECT_EQ(getWindowLocation(), (std::vector{0, 0}));
    EXPECT_EQ(getWindowTitle(), "Graphics3D Window");
    EXPECT_EQ(getBackgroundColor(), (std::vector{255, 255, 255, 255}));
    EXPECT_EQ(getDirectionalLightVector(), (std::vector{1.2, 1.5, 1.0}));
    EXPECT_EQ(getDirectionalLightBrightness(), 0.5);
    EXPECT_EQ(getAmbientLightBrightness(), 0.5);
    EXPECT_EQ(getMagnification(), 1000);
    EXPECT_EQ(getFrameRate(), 30);
    EXPECT_EQ(getMarginTop() + getMarginBottom() + getMarginLeft() + getMarginRight(), 0);
    EXPECT_TRUE(getAnimationState() && getMainLoopState());
    EXPECT_TRUE(getPaintGraphics3DState() && getPaintGraphics2DState());
    EXPECT_EQ(getMainArgument(), (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(getImageLabel(), getGraphicsLabel());

    setWindowSize({300, 200});
    setWindowLocation({5, 6});
    setWindowTitle("交点");
    setMarginTop(1);
    setMarginBottom(2);
    setMarginLeft(4);
    setMarginRight(8);
    setPaintGraphics2DState(false);
    EXPECT_EQ(getComponentSize(getWindow()), (std::vector{300, 200}));
    EXPECT_EQ(getWindowLocation(), (std::vector{5, 6}));
    EXPECT_EQ(getComponentText(getWindow()), "交点");
    EXPECT_EQ((std::vector{getMarginTop(), getMarginBottom(), getMarginLeft(), getMarginRight()}),
              (std::vector{1, 2, 4, 8}));
    EXPECT_EQ(getComponentLocation(getImageLabel()), (std::vector{4, 1}));
    EXPECT_EQ(getComponentSize(getImageLabel()), (std::vector{288, 197}));
    EXPECT_FALSE(getPaintGraphics2DState());

    EXPECT_TRUE(test::isRefused("setWindowSize: ", [] { setWindowSize(0, 10); }));
    EXPECT_TRUE(test::isRefused("setWindowLocation: ", [] { setWindowLocation({1}); }));
    EXPECT_TRUE(test::isRefused("setMarginLeft: ", [] { setMarginLeft(-1); }));
    EXPECT_TRUE(test::isRefused("setFrameRate: ", [] { setFrameRate(0); }));
    EXPECT_TRUE(test::isRefused("setMagnification: ", [] { setMagnification(0); }));

    setRunOptions({.headless = true, .size = RunOptions::Size{64, 48}});
    setWindowSize(800, 600);
    EXPECT_EQ(getWindowSize(), (std::vector{64, 48}));
}

TEST_F(Framework, PacesItsFrames) {
    trace([] { setFrameRate(20); });
    EXPECT_EQ(time(), 150);
    EXPECT_EQ(getLastFrameTime(), 50);
    EXPECT_NEAR(getCurrentFrameRate(), 20, 0.01);

    trace({}, [] { sleep(30); });
    EXPECT_EQ(getLastFrameTime(), 50);
    trace({}, [] { sleep(80); });
    EXPECT_EQ(getLastFrameTime(), 80);
    trace([] { setAnimationWaitMax(10); });
    EXPECT_EQ(getLastFrameTime(), 10);
    trace([] { setAnimationWaitMin(70); });
    EXPECT_EQ(getLastFrameTime(), 70);
}

TEST_F(Framework, DrawsWithItsSettings) {
    mountModel(newBoxModel(1, 1, 1), getRenderer());
    setWindowSize(160, 120);
    trace();
    EXPECT_TRUE(isColor(picture().at(80, 60), grey(159), 0));
    EXPECT_TRUE(isColor(picture().at(130, 60), grey(159)));
    EXPECT_TRUE(isColor(picture().at(135, 60), grey(255)));

    setBackgroundColor(0, 0, 255, 255);
    setMagnification(200);
    setMarginLeft(80);
    setDirectionalLightVector({0, 0, -1});
    setAmbientLightBrightness(0);
    trace();
    EXPECT_EQ(picture().width(), 160);
    EXPECT_TRUE(isColor(picture().at(79, 60), grey(238)));
    EXPECT_TRUE(isColor(picture().at(105, 60), kOpaqueBlue));
    EXPECT_TRUE(isColor(picture().at(120, 60), grey(29)));

    setDirectionalLightBrightness(1);
    setPaintGraphics3DState(false);
    trace();
    EXPECT_TRUE(isColor(picture().at(120, 60), grey(29)));
    setAnimationState(false);
    const auto draw_by_hand = [] {
        render();
        paintWindow();
        EXPECT_TRUE(isColor(picture().at(120, 60), grey(59)));
    };
    EXPECT_EQ(trace(draw_by_hand), "paint start paint exit");
}

TEST_F(Framework, ExportsTheNextFrameThatIsDrawn) {
    const test::ScratchFolder folder;
    const auto path = [&](int number) { return folder.path() / std::to_string(number); };
    int updates = 0;
    trace([] { setWindowSize(8, 6); },
          [&] {
              exportFrame(path(++updates), "PNG", 100);
              EXPECT_FALSE(std::filesystem::exists(path(updates)));
              setBackgroundColor(50 * updates, 0, 0, 255);
              if (updates == 2) {
                  exitProgram();
              }
          });
    EXPECT_EQ(loadImage(path(1)), Image(8, 6, {50, 0, 0, 255}));
    EXPECT_EQ(loadImage(path(2)), Image(8, 6, {100, 0, 0, 255}));
    EXPECT_TRUE(test::isRefused("export: the format", [&] { exportFrame(path(3), "GIF", 0); }));
}

}  // namespace
}  // namespace kouten::graphics3d
