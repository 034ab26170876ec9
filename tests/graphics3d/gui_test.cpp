// Programs without the framework, with made-up events. The window tests use real ones.

#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "graphics3d/src/gui/window_events.h"
#include "tests/graphics3d/studio.h"
#include "tests/support/expectations.h"

namespace kouten::graphics3d {
namespace {

class Gui : public ::testing::Test {
public:
    Gui() {
        setRunOptions({.headless = true, .frames = 1000});
        mountComponent(label, window);
    }

    /// A handler that writes down its call.
    auto logs(const char* name) {
        return [this, name](int component, const auto&... arguments) {
            log += fmt::format("{} {}", name, component == label ? "label" : "window");
            ((log += fmt::format(" {}", arguments)), ...);
            log += ";";
        };
    }

    std::string logOf(const std::vector<Event>& events) {
        receive(window, events);
        sleep(0);
        return std::exchange(log, {});
    }

    void drag(Button button, const Vec2& movement) {
        const Vec2 from(400, 300);
        logOf({ButtonEvent{button, true, from}, PointerMoveEvent{from + movement},
               ButtonEvent{button, false, from + movement}});
    }

    Context context;
    int graphics = newGraphics();
    int renderer = newGraphics3DRenderer(800, 600, graphics);
    int window = newWindow(0, 0, 820, 630, "Title");
    int label = newImageLabel(20, 30, 800, 600, graphics);
    std::string log;
};

TEST_F(Gui, TellsOfKeys) {
    setEventHandlers({.onKeyDown = logs("down"),
                      .onKeyDownLabel = logs("down"),
                      .onKeyUp = logs("up"),
                      .onKeyUpLabel = logs("up")});
    EXPECT_EQ(logOf({KeyEvent{Key::A, true}}), "down window A;down window 11001;");
    EXPECT_EQ(logOf({KeyEvent{Key::Up, false}}), "up window UP;up window 13001;");
    EXPECT_EQ(logOf({KeyEvent{Key::Other, true}}), "");
}

TEST_F(Gui, TellsOfTheMouse) {
    setEventHandlers({.onMouseDown = logs("down"),
                      .onMouseUp = logs("up"),
                      .onMouseClick = logs("click"),
                      .onMouseDrag = logs("drag"),
                      .onMouseMove = logs("move"),
                      .onMouseScroll = logs("scroll")});
    EXPECT_EQ(logOf({PointerMoveEvent{{5.5, 6.5}}, PointerMoveEvent{{25.5, 36.5}}}),
              "move window 5 6;move label 5 6;");

    const Vec2 place(21, 32);
    const std::vector<Event> click{ButtonEvent{Button::Left, true, place},
                                   ButtonEvent{Button::Left, false, place}};
    EXPECT_EQ(logOf(click), "down label 1 2 10001;up label 1 2 10001;click label 1 2 10001 1;");
    EXPECT_TRUE(logOf(click).ends_with("10001 2;"));
    EXPECT_TRUE(logOf(click).ends_with("10001 1;"));
    sleep(1000);
    EXPECT_TRUE(logOf(click).ends_with("10001 1;"));

    EXPECT_EQ(logOf({ButtonEvent{Button::Right, true, place}, PointerMoveEvent{{10, 32}},
                     ButtonEvent{Button::Right, false, {10, 32}}}),
              "down label 1 2 10003;drag label -10 2 10003;up label -10 2 10003;");
    EXPECT_EQ(logOf({ScrollEvent{1, place}}), "scroll label -1;");
    EXPECT_EQ(logOf({ScrollEvent{-0.6, place}, ScrollEvent{-0.6, place}}), "scroll label 1;");
}

TEST_F(Gui, TellsOfTheWindow) {
    setEventHandlers({.onWindowOpen = logs("open"),
                      .onWindowClose = logs("close"),
                      .onWindowShow = logs("show"),
                      .onWindowHide = logs("hide"),
                      .onWindowMove = logs("move"),
                      .onWindowResize = logs("resize")});
    EXPECT_EQ(logOf({}), "open window;show window;");
    EXPECT_EQ(logOf({WindowMoveEvent{{7, 8}}, RedrawEvent{{90, 80}}, RedrawEvent{{90, 80}}}),
              "move window 7 8;resize window 90 80;");
    EXPECT_EQ(getComponentLocation(window), (std::vector{7, 8}));
    EXPECT_EQ(getComponentSize(window, INNER), (std::vector{90, 80}));
    EXPECT_EQ(logOf({RedrawEvent{}, RedrawEvent{{90, 80}}}), "hide window;show window;");

    setComponentText(window, "Other");
    EXPECT_EQ(getComponentText(window), "Other");
    setComponentSize(window, 30, 20);
    setComponentLocation(window, 1, 2);
    hideComponent(window);
    EXPECT_EQ(logOf({}), "resize window 30 20;move window 1 2;hide window;");
    showComponent(window);
    EXPECT_EQ(logOf({}), "show window;");
    EXPECT_EQ(logOf({CloseEvent{}, CloseEvent{}}), "close window;");
}

TEST_F(Gui, LetsHandlersDoAnything) {
    setEventHandlers({.onKeyDown = [&](int, int key) {
        log += "(";
        paintComponent(label);
        log += ")";
        if (key == KEY_B) {
            throw std::logic_error("mine");
        }
        if (key == KEY_C) {
            deleteComponent(window);
            setEventHandlers({});
        }
    }});
    EXPECT_EQ(logOf({KeyEvent{Key::A, true}, KeyEvent{Key::A, true}}), "()()");
    EXPECT_THROW(logOf({KeyEvent{Key::B, true}}), std::logic_error);
    EXPECT_EQ(logOf({KeyEvent{Key::C, true}, KeyEvent{Key::A, true}}), "()()");
    EXPECT_TRUE(test::isRefused("paintComponent: ", [&] { paintComponent(window); }));
    EXPECT_TRUE(test::isRefused("expected a window", [&] { mountComponent(label, label); }));
}

TEST_F(Gui, SteersTheCameraAsTheOriginalDoes) {
    const int world = getWorldCoordinate(renderer);
    const int point = newVector(1, 0, 0);
    drag(Button::Left, {100, 0});
    EXPECT_EQ(getCoordinateBaseZ(world), (std::vector{0.0, 0.0, 1.0}));

    setGraphics3DDefaultEventHandler(renderer, label);
    drag(Button::Middle, {50, 50});
    drag(Button::Right, {30, 20});
    EXPECT_EQ(projectVectorX(point, renderer), 530);
    EXPECT_EQ(projectVectorY(point, renderer), 280);
    logOf({ScrollEvent{1, {400, 300}}});
    EXPECT_NEAR(projectVectorX(point, renderer), 540, 1);

    // The near side of the world follows the pointer.
    drag(Button::Left, {100, 0});
    EXPECT_NEAR(std::asin(getCoordinateBaseZ(world)[0]), 0.53, 0.01);
    drag(Button::Left, {-100, 0});
    drag(Button::Left, {0, 100});
    EXPECT_NEAR(std::asin(getCoordinateBaseZ(world)[1]), -0.53, 0.01);
    EXPECT_EQ(getCoordinateLocation(world), (std::vector{0.0, 0.0, -10.0}));
}

TEST_F(Gui, ShowsItsLabelsOnGrey) {
    EXPECT_FALSE(lastPicture());
    const auto shown = [&](int x, int y) {
        paintComponent(window);
        return lastPicture().value_or(Image(1, 1)).at(x, y);
    };
    setGraphics3DColor(renderer, 255, 0, 0, 255);
    clearGraphics3D(renderer, false, false, false);
    const int glass = newGraphics(Array3<int>(4, Array2<int>(4, {0, 0, 255, 51})));
    const int top = newGraphicsLabel(19, 30, 2, 9, glass);
    addComponent(top, window);
    EXPECT_EQ(shown(0, 0), grey(238));
    EXPECT_EQ(shown(19, 30), (Pixel{190, 190, 241, 255}));
    EXPECT_EQ(shown(20, 30), (Pixel{204, 0, 51, 255}));
    EXPECT_EQ(shown(21, 30), kOpaqueRed);

    setComponentGraphics(top, graphics);
    setComponentLocation(top, -1, -1);
    EXPECT_EQ(shown(0, 0), kOpaqueRed);
    setComponentVisible(top, false);
    EXPECT_EQ(shown(0, 0), grey(238));
    showComponent(top);
    removeComponent(top, window);
    EXPECT_EQ(shown(0, 0), grey(238));

    mountComponent(top, window);
    setComponentImage(top, glass);
    EXPECT_EQ(shown(0, 0), (Pixel{190, 190, 241, 255}));
    EXPECT_EQ(getComponentWidth(top), 2);
    EXPECT_EQ(getComponentHeight(top), 9);
    demountComponent(top, window);
    EXPECT_EQ(shown(0, 0), grey(238));
}

TEST_F(Gui, EndsALoopAfterItsFrames) {
    int frames = 0;
    bool goes_on = true;
    const auto loop = [&] {
        while (goes_on) {
            ++frames;
            paintGraphics3D(renderer);
            paintComponent(label);
            sleep(60'000);
        }
        exitProgram(3);
    };
    setEventHandlers({.onWindowClose = [&](int) { goes_on = false; }});
    EXPECT_EQ(runProgram(loop), 3);
    EXPECT_EQ(frames, 1000);
    EXPECT_EQ(time(), 60'000'000);
}

TEST_F(Gui, EndsLoopsThatIgnoreTheClosing) {
    setEventHandlers({.onWindowClose = logs("close")});
    setRunOptions({.headless = true, .frames = 5});
    int frames = 0;
    EXPECT_EQ(runProgram([&] {
                  for (;; ++frames) {
                      paintGraphics3D(renderer);
                  }
              }),
              0);
    EXPECT_EQ(frames, 5);

    setRunOptions({.headless = true});
    for (const auto& step :
         std::vector<std::function<void()>>{[] { sleep(10); }, [&] { paintComponent(label); },
                                            [&] { paintGraphics3D(renderer); }}) {
        showComponent(window);
        runProgram([&] {
            for (;;) {
                step();
            }
        });
    }
    EXPECT_EQ(log, "close window;close window;close window;close window;");

    deleteComponent(window);
    setRunOptions({.headless = true, .warn = [&](const std::string& warning) { log = warning; }});
    runProgram([] {
        for (;;) {
            sleep(10);
        }
    });
    EXPECT_TRUE(log.starts_with("stopped"));
}

TEST_F(Gui, EndsWithTheLastWindowUnlessItIsTold) {
    // The window is closed before it has opened, so this needs no display.
    setRunOptions({});
    receive(window, {CloseEvent{}});
    EXPECT_THROW(sleep(0), ProgramExit);

    setEventHandlers({.onWindowClose = logs("close")});
    showComponent(window);
    receive(window, {CloseEvent{}});
    EXPECT_NO_THROW(paintComponent(label));
    EXPECT_EQ(log, "close window;");
    EXPECT_EQ(runProgram([&] {
                  for (;;) {
                      paintComponent(label);
                  }
              }),
              0);
}

}  // namespace
}  // namespace kouten::graphics3d
