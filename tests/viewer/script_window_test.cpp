// Runs scripts in a real window, with a real mouse and keyboard, under Xvfb.

#include <memory>
#include <string>

#include <gtest/gtest.h>

#include "tests/viewer/desktop.h"

namespace kouten::test {
namespace {

class ScriptWindow : public ::testing::Test {
public:
    void run(std::string_view script) {
        program = std::make_unique<BackgroundProcess>(
            std::vector<std::string>{KOUTEN_PROGRAM, "run", folder_.write("s.vcssl", script)},
            desktop.display());
    }

    bool comesToShow(int x, int y, const Pixel& color) const {
        return eventually([&] { return desktop.screen().at(x, y) == color; });
    }

    std::optional<int> finalStatus() const {
        eventually([&] { return program->exitStatus().has_value(); });
        return program->exitStatus();
    }

    static constexpr Pixel kRed{255, 0, 0, 255};
    static constexpr Pixel kBlue{0, 0, 255, 255};
    static constexpr Pixel kLightGrey{238, 238, 238, 255};

    Desktop desktop;
    std::unique_ptr<BackgroundProcess> program;

private:
    ScratchFolder folder_;
};

TEST_F(ScriptWindow, PassesKeysAndClicksToTheFramework) {
    run(R"(
        import graphics3d.Graphics3DFramework;
        import GUI;

        void onStart(int renderer) {
            setWindowTitle("Scripted");
            setWindowLocation(20, 10);
            setWindowSize(200, 150);
            setMarginLeft(30);
            setBackgroundColor(255, 0, 0, 255);
        }
        void onResize(int renderer) { println("picture", getGraphicsWidth(getGraphics())); }
        void onExit(int renderer) { println("exit"); }

        void onKeyDown(int window, string label) { println("key", label); }
        void onKeyDown(int window, int key) {
            if (key == KEY_ENTER) { setMainLoopState(false); }
        }
        void onMouseClick(int label, int x, int y, int button, int count) {
            println("click", x, y, button == MOUSE_LEFT);
            setBackgroundColor(0, 0, 255, 255);
        })");
    ASSERT_EQ(program->readLine(), "picture\t170");
    ASSERT_TRUE(comesToShow(50, 10, kRed));
    EXPECT_EQ(desktop.screen().at(49, 10), kLightGrey);

    desktop.xdotool("mousemove 100 80 click 1 key a");
    EXPECT_EQ(program->readLine(), "click\t50\t70\ttrue");
    EXPECT_EQ(program->readLine(), "key\tA");
    EXPECT_TRUE(comesToShow(50, 10, kBlue));

    desktop.xdotool("search --name Scripted windowsize 300 200");
    EXPECT_EQ(program->readLine(), "picture\t270");
    EXPECT_TRUE(comesToShow(310, 200, kBlue));

    desktop.xdotool("key Return");
    EXPECT_EQ(program->readLine(), "key\tENTER");
    EXPECT_EQ(program->readLine(), "exit");
    EXPECT_EQ(finalStatus(), 0);
}

TEST_F(ScriptWindow, StaysAliveWithoutTheFramework) {
    run(R"(
        import Graphics;
        import Graphics3D;
        import GUI;

        int graphics = newGraphics();
        int renderer = newGraphics3DRenderer(200, 200, graphics);
        int window = newWindow(10, 10, 200, 200, "Bare");
        int label = newImageLabel(0, 0, 200, 200, graphics);
        mountComponent(label, window);
        setGraphics3DDefaultEventHandler(renderer, label);

        int point = newPointPolygon(0.0, 0.0, 0.0, 0.1);
        setPolygonColor(point, 255, 0, 0, 255);
        mountPolygon(point, renderer);

        bool loops = true;
        while (loops) {
            paintGraphics3D(renderer);
            paintComponent(label);
            sleep(20);
        }
        println("done");

        void onKeyUp(int window, int key) {
            if (key == KEY_Q) { exit(5); }
            loops = false;
        })");
    ASSERT_TRUE(comesToShow(110, 110, kRed));
    EXPECT_EQ(desktop.screen().at(20, 20), kLightGrey);
    desktop.xdotool("mousemove 50 50 key space");
    EXPECT_EQ(program->readLine(), "done");

    // The script has ended, but the mouse still moves its camera, and keys still reach it.
    desktop.xdotool("mousedown 3 mousemove 100 80 mouseup 3");
    EXPECT_TRUE(comesToShow(160, 140, kRed));
    desktop.xdotool("key q");
    EXPECT_EQ(finalStatus(), 5);
}

}  // namespace
}  // namespace kouten::test
