#include "app/bindings/session.h"
#include "tests/script/scripts.h"
#include "tests/viewer/desktop.h"

namespace kouten::test {
namespace {

TEST(GraphicsScripts, PrintWhatTheOriginalDid) {
    for (const std::string name : {"frames", "rays", "shapes"}) {
        const CommandOutcome outcome = runCommand({script_data / (name + ".vcssl")});
        EXPECT_EQ(outcome.err, "");
        expectSameTable(outcome.out, bytesIn(script_data / (name + ".expected")), 1e-7);
    }
}

TEST(GraphicsScripts, AgreeWithTheOriginalInSmallThings) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(script_data / "original")) {
        if (std::filesystem::path path = entry.path(); path.extension() == ".vcssl") {
            SCOPED_TRACE(path);
            const bool reads_pixels = bytesIn(path).find("getGraphicsPixel(") != std::string::npos;
            const CommandOutcome outcome = runCommand({path});
            EXPECT_EQ(outcome.err, "");
            expectSameTable(outcome.out, bytesIn(path.replace_extension("expected")),
                            reads_pixels ? 1 : 1e-14);
            ++count;
        }
    }
    EXPECT_EQ(count, 32);
}

TEST(GraphicsScripts, TheExamplesAreTheSameAsInCpp) {
    for (const auto& [port, script] :
         {std::pair(KOUTEN_BOUNCE_EXAMPLE, KOUTEN_SOURCE_DIR "/examples/bounce.vcssl"),
          std::pair(KOUTEN_MIRROR_EXAMPLE, KOUTEN_SOURCE_DIR "/examples/mirror.vcssl")}) {
        const BackgroundProcess program({port, "600"}, "");
        std::string trace;
        for (std::string line = program.readLine(); !line.empty(); line = program.readLine()) {
            trace += line + "\n";
        }
        EXPECT_GE(piecesOf(trace, '\n').size(), 3);
        expectSameTable(runCommand({script, "--frames", "600"}).out, trace, 0);
    }
}

TEST(GraphicsScripts, TheFrameworkCallsBackInOrder) {
    const std::string callbacks = R"(
        print("top ");
        void onStart(int r) { print("start "); setWindowSize(40, 30); }
        void onResize(int r) { print("resize "); }
        void onUpdate(int r) { print("update "); }
        void onPaint(int r) { print("paint "); }
        void onExit(int r) { print("exit", r == getRenderer(), getMainArgument()); }
        void initialize(int r) { print("initialize "); }
        void update(int r) { print("old "); exit(3); })";
    EXPECT_EQ(runCommand({"-", "--frames", "2", "a"},
                         "import graphics3d.Graphics3DFramework;" + callbacks)
                  .out,
              "top start resize paint update paint update paint exit\ttrue\ta");

    const CommandOutcome old = runCommand(
        {"-", "--frames", "2"}, "import open.graphics3d.Graphics3DFramework;" + callbacks);
    EXPECT_EQ(old.out, "top start initialize resize paint update old ");
    EXPECT_EQ(old.status, 3);
}

TEST(GraphicsScripts, ACallbackWithTheWrongParametersIsWarnedOf) {
    const CommandOutcome outcome = runCommand({"-", "--frames", "1"}, R"(
        import graphics3d.Graphics3DFramework;
        void onKeyDown(int key) {}
        void onUpdate() {}
        void onKeyUp(int id, int key) {}
        void onKeyUp() {}
        void OnExit(int r) {})");
    EXPECT_EQ(outcome.err,
              "kouten: warning: stdin:3: onKeyDown(int) is not called back; declare it as "
              "onKeyDown(int, int) or onKeyDown(int, string)\n"
              "kouten: warning: stdin:4: onUpdate() is not called back; declare it as "
              "onUpdate(int)\n"
              "kouten: warning: stdin:7: OnExit(int) is not called back; declare it as "
              "onExit(int)\n");
    EXPECT_EQ(outcome.status, 0);
}

TEST(GraphicsScripts, AMissingOrMisspeltFrameworkIsPointedOut) {
    const std::string scene = "import Graphics3D; int box = -1; void onStart(int r) {};";
    EXPECT_EQ(runCommand({"-"}, scene).err,
              "kouten: warning: stdin: nothing calls its functions; add a main, or the line: "
              "import graphics3d.Graphics3DFramework;\n");
    EXPECT_EQ(runCommand({"-"}, scene + "onStart(1);").err, "");
    EXPECT_EQ(runCommand({"-"}, "int f() { return 1; } int n = f();").err, "");

    EXPECT_EQ(runCommand({"-"}, "import graphics3d.Graphic3dFramework;" + scene).err,
              "kouten: stdin:1: cannot find graphics3d.Graphic3dFramework: did you mean "
              "graphics3d.Graphics3DFramework?\n");
    EXPECT_EQ(runCommand({"-"}, "import Graphics2D; import graphics2d.Graphics2DFramework;").err,
              "");
}

TEST(GraphicsScripts, ObjectsMadeWithoutEndAreAnError) {
    try {
        bindings::runSession(
            "leak.vcssl", "import Graphics3D;\nwhile (true) { newSphereModel(1, 1, 1, 99, 99); }",
            {}, {.memory_bytes = std::size_t{16} << 20});
        ADD_FAILURE() << "the loop ended";
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(),
                     "leak.vcssl:2: newSphereModel: out of memory: the script has taken 16 MiB; "
                     "delete what it no longer needs");
    }
}

TEST(GraphicsScripts, ErrorsNameTheLineAndTheFunction) {
    const CommandOutcome outcome = runCommand({"-", "--frames", "1"},
                                              "import graphics3d.Graphics3DFramework;\nvoid "
                                              "onUpdate(int r) {\nmoveModel(r, 1, 0, 0);\n}");
    EXPECT_TRUE(outcome.err.starts_with("kouten: stdin:3: moveModel: ")) << outcome.err;
    EXPECT_EQ(outcome.status, 2);

    // The low half of this number is the id of a vector.
    EXPECT_EQ(runCommand({"-"}, "import Graphics3D; getVectorX(newVector() + 0x100000000);").status,
              2);
    EXPECT_EQ(runCommand({"-"}, "newVector();").err,
              "kouten: stdin:1: the function newVector is not declared; add the line: import "
              "Graphics3D;\n");

    const ScratchFolder folder;
    EXPECT_EQ(runCommand({"-", "--screenshot", folder.path() / "a.png"}, "print(1);").err,
              "kouten: stdin: it drew nothing, so there is no screenshot\n");
}

TEST(GraphicsScripts, ALoopOfItsOwnDrawsAndFindsFilesBesideTheScript) {
    const ScratchFolder folder;
    folder.write("floor.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    const std::string path = folder.write("loop.vcssl", R"(
        import Graphics; import Graphics2D; import Graphics3D; import GUI;
        int g = newGraphics(), r = newGraphics3DRenderer(40, 30, g);
        int window = newWindow(0, 0, 40, 30, "Loop"), label = newImageLabel(0, 0, 40, 30, g);
        mountComponent(label, window);
        int model = newModelFromObj(".\floor.obj");
        setModelColor(model, 255, 0, 0, 255);
        setModelEmissive(model, 1.0);
        mountModel(model, r);

        bool goes_on = true;
        void onWindowClose(int id) { goes_on = false; }
        int frames;
        for (; goes_on; frames++) { paintGraphics3D(r); paintComponent(label); sleep(60000); }
        exportGraphics(g, "out.png", "PNG");
        print(frames, getGraphicsPixel(newGraphics("out.png"))[15][20]);)");

    const std::filesystem::path shot = folder.path() / "shot.png";
    const CommandOutcome outcome = runCommand({path, "--frames", "3", "--screenshot", shot});
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, "3\t255\t0\t0\t255");
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "out.png"));
    EXPECT_EQ(bytesIn(shot), bytesIn(folder.path() / "out.png"));
}

TEST(GraphicsScripts, WithoutADisplayTheFlagsAreSuggested) {
    const BackgroundProcess program(
        {KOUTEN_PROGRAM, "run", KOUTEN_SOURCE_DIR "/examples/bounce.vcssl"}, "");
    const std::string message = program.readLine();
    EXPECT_NE(message.find("--screenshot"), std::string::npos) << message;
    EXPECT_EQ(message.find("--screenshot"), message.rfind("--screenshot")) << message;
}

/// A script of the framework, in a real window with its corner at the screen's.
class ScriptWindow : public ::testing::Test {
public:
    void start(const std::string& source) {
        const std::string path = folder.write("input.vcssl", source + R"(
            import graphics3d.Graphics3DFramework;
            void onWindowOpen(int id) { println("open"); })");
        program.emplace(std::vector<std::string>{KOUTEN_PROGRAM, "run", path}, desktop.display());
        ASSERT_EQ(program->readLine(), "open");

        std::string window;
        ASSERT_TRUE(eventually([&] {
            window = desktop.xdotool("search --onlyvisible --name Graphics3D");
            return !window.empty();
        }));
        desktop.xdotool("windowmove " + window + " 0 0 mousemove 50 40");
    }

    ScratchFolder folder;
    Desktop desktop;
    std::optional<BackgroundProcess> program;
};

TEST_F(ScriptWindow, KeysAndClicksReachTheScript) {
    start(R"(
        void onStart(int r) { setWindowSize(200, 150); }
        void onKeyDown(int id, int key) { println("code", key == KEY_A); }
        void onKeyUp(int id, string label) { println("label", label); }
        void onMouseClick(int id, int x, int y, int button, int count) {
            println("click", x, y, button == MOUSE_LEFT, count);
        }
        void onMouseDrag(int id, int x, int y, int button, int count) { exit(5); })");
    desktop.xdotool("click 1");
    EXPECT_EQ(program->readLine(), "click\t50\t40\ttrue\t1");
    desktop.xdotool("key a");
    EXPECT_EQ(program->readLine(), "code\ttrue");
    EXPECT_EQ(program->readLine(), "label\tA");
    desktop.xdotool("mousedown 1 mousemove_relative 30 30 mouseup 1");
    EXPECT_TRUE(eventually([&] { return program->exitStatus() == 5; }));
}

TEST_F(ScriptWindow, AButtonIsClickedAndASliderDragged) {
    start(R"(
        int field = newTextField(10, 100, 115, 20, "");
        void onStart(int r) {
            setWindowSize(200, 150);
            mountComponent(newButton(10, 20, 80, 30, "Go"), getWindow());
            mountComponent(newHorizontalSlider(10, 60, 115, 20, 0, 0, 10), getWindow());
            mountComponent(field, getWindow());
        }
        void onButtonClick(int id) { println("click", getComponentText(field)); }
        void onSliderMove(int id, int value) { println("slide", value); })");
    desktop.xdotool("click 1");
    EXPECT_EQ(program->readLine(), "click\t");
    desktop.xdotool("mousemove 17 70 mousedown 1 mousemove 87 140 mouseup 1");
    EXPECT_EQ(program->readLine(), "slide\t7");
    EXPECT_TRUE(eventually([&] {
        const Pixel knob = desktop.screen().at(87, 65);
        return knob[2] > knob[0] + 100;
    }));
    desktop.xdotool("mousemove 50 110 click 1 key h key i mousemove 50 40 click 1");
    EXPECT_EQ(program->readLine(), "click\thi");
}

TEST_F(ScriptWindow, PunctuationIsNamedByWhatItTypes) {
    start(R"(
        void onStart(int r) { setWindowSize(200, 150); }
        void onKeyUp(int id, string label) { if (label != "SHIFT") { println(label); } })");

    // The keys are given by their places: X11's codes for Shift, 6, 7 and the comma.
    const auto label_of = [&](const char* layout, const char* presses) {
        desktop.xdotool("key 50");
        BackgroundProcess setter({"setxkbmap", layout}, desktop.display());
        EXPECT_TRUE(eventually([&] { return setter.exitStatus() == 0; }));
        desktop.xdotool(presses);
        return program->readLine();
    };
    EXPECT_EQ(label_of("us", "keydown 50 key 16 keyup 50"), "7");
    EXPECT_EQ(label_of("de", "keydown 50 keydown 16 keyup 50 keyup 16"), "SLASH");
    EXPECT_EQ(label_of("fr", "key 15"), "MINUS");
    EXPECT_EQ(label_of("fr", "keydown 50 key 15 keyup 50"), "6");
    EXPECT_EQ(label_of("fr", "key 59"), "SEMICOLON");
    EXPECT_EQ(label_of("fr", "keydown 50 key 59 keyup 50"), "PERIOD");
}

}  // namespace
}  // namespace kouten::test
