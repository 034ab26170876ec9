// Drives the real program's window with a real mouse and keyboard, under Xvfb.

#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/expectations.h"
#include "tests/viewer/desktop.h"
#include "tests/viewer/stages.h"

namespace kouten::test {
namespace {

class RealWindow : public ::testing::Test {
public:
    void open(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), KOUTEN_PROGRAM);
        program_ = std::make_unique<BackgroundProcess>(arguments, desktop.display());
        ASSERT_TRUE(eventually([&] {
            window_ = desktop.xdotool("search --onlyvisible --name Kouten");
            return !window_.empty() || program_->exitStatus();
        }));
        ASSERT_FALSE(program_->exitStatus()) << program_->readLine();
        desktop.xdotool("windowmove " + window_ + " 0 0 mousemove 200 150");
    }

    void openCube() {
        open({"view", folder.write("cube.obj", kCubeObj), "--size", "400x300"});
        desktop.xdotool("key Tab");  // Hides the panel.
    }

    void resize(const std::string& size) { desktop.xdotool("windowsize " + window_ + " " + size); }

    ::testing::AssertionResult titleComesToHave(const std::string& words) {
        const bool came = eventually([&] {
            title_ = desktop.xdotool("getwindowname " + window_);
            return title_.find(words) != std::string::npos;
        });
        return ::testing::AssertionResult(came) << "the title is: " << title_;
    }

    /// As it was last seen.
    const std::string& title() const { return title_; }

    /// Clicks the cube's front in the middle of the window. A miss comes first, so that the title
    /// cannot be an old one.
    double distanceToFront() {
        desktop.xdotool("mousemove 2 40 click 1");
        EXPECT_TRUE(titleComesToHave("miss"));
        desktop.xdotool("mousemove 200 150 click 1");
        EXPECT_TRUE(titleComesToHave("part front"));
        return std::stod(title_.substr(title_.find("distance ") + 9));
    }

    /// Whether the program comes to use no processor time, over many looks in a row.
    bool comesToRest() {
        long ticks = -1;
        int quiet_looks = 0;
        return eventually([&] {
            const long now = program_->processorTicks();
            quiet_looks = now == std::exchange(ticks, now) ? quiet_looks + 1 : 0;
            return quiet_looks >= 20;
        });
    }

    bool screenComesToShow(const Pixel& color) const {
        return eventually(
            [&] { return std::ranges::count(desktop.screen().pixels(), color) > 10; });
    }

    bool screenChanges() const {
        return eventually([&, before = desktop.screen()] { return desktop.screen() != before; });
    }

    void expectToQuit() {
        desktop.xdotool("key ctrl+q");
        EXPECT_TRUE(eventually([&] { return program_->exitStatus().has_value(); }));
        EXPECT_EQ(program_->exitStatus(), 0);
    }

    Desktop desktop;
    ScratchFolder folder;

private:
    std::unique_ptr<BackgroundProcess> program_;
    std::string window_;
    std::string title_;
};

TEST_F(RealWindow, ClickFiresARayAndDragsMoveTheCamera) {
    ASSERT_NO_FATAL_FAILURE(openCube());
    ASSERT_TRUE(titleComesToHave("cube.obj: click to fire a ray"));

    desktop.xdotool("click 1");
    ASSERT_TRUE(titleComesToHave("normal (0 0 1), face 4, part front, material stone"));
    EXPECT_TRUE(screenComesToShow({255, 189, 51, 255}));  // The hit.

    desktop.xdotool("mousedown 1 mousemove 120 150 mousemove 50 150 mouseup 1");
    desktop.xdotool("mousemove 200 150 click 1");
    ASSERT_TRUE(titleComesToHave("normal (0 0 -1), face 5, part back"));

    desktop.xdotool("mousedown 3 mousemove 390 150 mouseup 3 mousemove 200 150 click 1");
    ASSERT_TRUE(titleComesToHave("miss"));

    desktop.xdotool("key Return click 1");
    ASSERT_TRUE(titleComesToHave("part back"));
    EXPECT_TRUE(comesToRest());
    expectToQuit();
}

TEST_F(RealWindow, WheelZoomsAndResizingFramesAgain) {
    ASSERT_NO_FATAL_FAILURE(openCube());
    const double framed = distanceToFront();
    desktop.xdotool("click 5 click 5");
    EXPECT_NEAR(distanceToFront(), framed / (0.85 * 0.85), 1e-3);
    desktop.xdotool("key Return");
    EXPECT_EQ(distanceToFront(), framed);

    resize("640 480");
    desktop.xdotool("mousemove 410 260 click 1");
    EXPECT_TRUE(titleComesToHave("normal (1 0 0), face 0, part sides"));
}

TEST_F(RealWindow, ADeletionIsUndoneAndAllIsAsItWasAfterARestart) {
    const std::string cube = folder.write("cube.obj", kCubeObj);
    const std::string first = folder.path() / "first.json";
    const std::string second = folder.path() / "second.json";
    const auto save_as = [&](const std::string& path) {
        desktop.xdotool("key ctrl+shift+s");
        desktop.xdotool("type --delay 2 -- " + path);
        desktop.xdotool("key Return");
        return titleComesToHave(std::filesystem::path(path).filename().string() + ": ");
    };
    const auto text_of = [](const std::string& path) {
        std::ifstream file(path);
        return std::string(std::istreambuf_iterator<char>(file), {});
    };

    ASSERT_NO_FATAL_FAILURE(open({"view", cube, "--move", "0,0,-3", cube, "--rotate", "1,2,3,10",
                                  "--select", "1", "--view", "0,0", "--size", "400x300"}));
    desktop.xdotool("key Tab c mousemove 190 200 click 4 click 1");
    ASSERT_TRUE(titleComesToHave("object 1, face 4"));
    desktop.xdotool("key Delete");
    ASSERT_TRUE(titleComesToHave("*cube.obj: "));
    desktop.xdotool("key ctrl+z");
    ASSERT_TRUE(titleComesToHave("*cube.obj and 1 more: "));
    const std::string hit = title().substr(title().find(": "));
    EXPECT_NE(hit.find("object 1, face 4"), std::string::npos);
    ASSERT_TRUE(save_as(first));
    expectToQuit();

    ASSERT_NO_FATAL_FAILURE(open({"view", first, "--size", "400x300"}));
    ASSERT_TRUE(titleComesToHave("first.json" + hit));
    ASSERT_TRUE(save_as(second));
    EXPECT_EQ(text_of(second), text_of(first));
    for (const char* word : {"\"section\"", "\"degrees\": 10.0", "\"selection\"", "\"cube.obj\""}) {
        EXPECT_NE(text_of(first).find(word), std::string::npos) << word;
    }
    expectToQuit();
}

TEST_F(RealWindow, BareCommandBouncesUntilPaused) {
    ASSERT_NO_FATAL_FAILURE(open({}));
    resize("400 300");
    desktop.xdotool("key Tab");
    ASSERT_TRUE(screenComesToShow({92, 214, 97, 255}));  // The green axis.

    desktop.xdotool("key space");
    ASSERT_TRUE(titleComesToHave("box (paused)"));
    ASSERT_TRUE(comesToRest());

    desktop.xdotool("key space");
    EXPECT_TRUE(screenChanges());
    EXPECT_TRUE(screenChanges());
    expectToQuit();
}

TEST_F(RealWindow, QuittingDoesNotWaitForWorkInTheBackground) {
    // Nothing ever comes through the pipe.
    const std::string pipe = folder.path() / "endless.obj";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    ASSERT_NO_FATAL_FAILURE(open({"view", pipe, "--size", "400x300"}));
    ASSERT_TRUE(titleComesToHave("loading"));
    expectToQuit();
}

TEST(NoDisplay, IsExplainedWithTheFlagThatNeedsNone) {
    BackgroundProcess program({KOUTEN_PROGRAM}, "");
    const std::string message = program.readLine();
    EXPECT_NE(message.find("no display"), std::string::npos) << message;
    EXPECT_NE(message.find("--screenshot"), std::string::npos) << message;
    EXPECT_TRUE(eventually([&] { return program.exitStatus() == 2; }));
}

TEST(NoDisplay, FlagsSetUpAnInspection) {
    const ScratchFolder folder;
    const std::string model = folder.write("cube.obj", kCubeObj);
    const std::string picture = folder.path() / "cube.png";
    const auto complaint_about = [&](const std::string& flags) {
        const std::string command = R"("$0" view "$1" --size 200x150 --screenshot "$2" )" + flags;
        return BackgroundProcess({"sh", "-c", command, KOUTEN_PROGRAM, model, picture}, "")
            .readLine();
    };

    // From the front, with Z up, the amber ray comes in at the middle of the bottom edge.
    ASSERT_EQ(
        complaint_about("--up z --view 0,0 --hide axes --show through --from 0,0,-9 --dir 0,0,1"),
        "");
    const Image image = loadImage(picture);
    EXPECT_GT(image.at(100, 147)[0], 100 + image.at(100, 147)[2]);
    EXPECT_LT(image.at(110, 147)[0], image.at(110, 147)[2]);

    EXPECT_NE(complaint_about("--show hull,hul").find("expected some of"), std::string::npos);
    EXPECT_NE(complaint_about("--select 1").find("--select"), std::string::npos);
    EXPECT_NE(complaint_about("--view 0,91").find("tilt"), std::string::npos);
    EXPECT_NE(complaint_about("--from 0,0,0").find("needs --dir"), std::string::npos);
}

TEST(NoDisplay, CommandsThatDoNotDrawLoadNoOpenGl) {
    // The dynamic loader is asked to list every library that it opens.
    const BackgroundProcess program(
        {"sh", "-c", R"(LD_DEBUG=files "$0" bounce --steps 1 2>&1 | tr '\n' ' ')", KOUTEN_PROGRAM},
        "");
    const std::string loaded = program.readLine();
    EXPECT_NE(loaded.find("libc.so"), std::string::npos);
    for (const char* library : {"libGL.so", "libGLX", "libEGL", "libOpenGL"}) {
        EXPECT_EQ(loaded.find(library), std::string::npos) << library;
    }
}

}  // namespace
}  // namespace kouten::test
