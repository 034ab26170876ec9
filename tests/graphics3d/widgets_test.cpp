// Widgets, with made-up events. A script's test works them in a real window.

#include <string>
#include <utility>

#include "graphics3d/src/gui/window_events.h"
#include "graphics3d/src/gui/window_object.h"
#include "tests/graphics3d/studio.h"
#include "tests/support/expectations.h"

namespace kouten::graphics3d {
namespace {

class Widgets : public ::testing::Test {
public:
    Widgets() {
        setRunOptions({.headless = true, .frames = 1000});
        setEventHandlers({.onKeyDownLabel = logs("key"),
                          .onMouseDown = logs("mouse"),
                          .onButtonClick = logs("button"),
                          .onCheckBoxClick = logs("check"),
                          .onSliderMove = logs("float"),
                          .onSliderMoveInt = logs("int")});
    }

    struct Logger {
        void operator()(int /*id*/, const auto& first, const auto&... /*rest*/) const {
            *log += fmt::format("{} {};", name, first);
        }

        std::string* log;
        const char* name;
    };

    Logger logs(const char* name) { return {&log, name}; }

    int mounted(int widget) const {
        mountComponent(widget, window);
        return widget;
    }

    std::string logOf(const std::vector<Event>& events) {
        receive(window, events);
        sleep(0);
        return std::exchange(log, {});
    }

    std::string drag(const Vec2& from, const Vec2& to) {
        return logOf({ButtonEvent{Button::Left, true, from}, PointerMoveEvent{to},
                      ButtonEvent{Button::Left, false, to}});
    }

    std::string click(const Vec2& place) { return drag(place, place); }

    Context context;
    int window = newWindow(0, 0, 300, 200, "");
    std::string log;
};

TEST_F(Widgets, AClickIsAPressAndAReleaseWithin) {
    const int button = mounted(newButton(10, 10, 80, 30, "Go"));
    const int box = mounted(newCheckBox(10, 50, 80, 30, "Wire", false));
    mounted(newImageLabel(0, 0, 300, 200, newGraphics()));
    EXPECT_EQ(click({20, 20}), "button Go;");
    EXPECT_EQ(drag({20, 20}, {200, 20}), "");
    EXPECT_EQ(drag({200, 20}, {20, 20}), "mouse 200;");
    EXPECT_EQ(click({80, 60}), "check true;");
    EXPECT_TRUE(getComponentBool(box));

    hideComponent(button);
    EXPECT_EQ(click({20, 20}), "mouse 20;");
}

TEST_F(Widgets, ASliderFollowsTheMouseWithinItsRange) {
    // The knob travels 100 pixels, from the seventh.
    const int share = mounted(newHorizontalSlider(0, 0, 115, 20, 0.5));
    const int whole = mounted(newHorizontalSlider(0, 50, 115, 20, 0, -5, 5));
    EXPECT_EQ(drag({32, 5}, {290, 150}), "float 0.25;float 1;");
    EXPECT_EQ(drag({59, 55}, {28, 55}), "int -3;");
    EXPECT_EQ(getComponentFloat(share), 1);
    EXPECT_EQ(getComponentValueInt(whole), -3);

    setComponentInt(whole, 99);
    EXPECT_EQ(getComponentInt(whole), 5);
    EXPECT_EQ(logOf({}), "");
    setEventHandlers({.onSliderMove = logs("float")});
    EXPECT_EQ(click({7, 55}), "float -5;");
}

TEST_F(Widgets, ATextFieldTakesTheKeysOnceItIsClicked) {
    const int field = mounted(newTextField(0, 0, 200, 20, "交点"));
    const auto key = [](Key pressed) { return KeyEvent{pressed, true}; };
    EXPECT_EQ(logOf({key(Key::A), TextEvent{U'a'}}), "key A;");
    click({190, 10});
    EXPECT_EQ(logOf({key(Key::Left), key(Key::Backspace), TextEvent{U'é'}, key(Key::Enter)}),
              "key ENTER;");
    EXPECT_EQ(getComponentText(field), "é点");
    click({1, 10});
    logOf({key(Key::Delete), key(Key::End), TextEvent{U'!'}});
    EXPECT_EQ(getComponentString(field), "点!");
    EXPECT_TRUE(test::isRefused("is not a number", [&] { getComponentFloat(field); }));

    setComponentFloat(field, 1e-5);
    EXPECT_EQ(getComponentText(field), "1.0E-5");
    EXPECT_EQ(getComponentFloat(field), 1e-5);
    setComponentFloat(field, 3);
    EXPECT_EQ(getComponentText(field), "3.0");
    EXPECT_EQ(getComponentInt(field), 3);
    deleteComponent(field);
    EXPECT_EQ(logOf({key(Key::A)}), "key A;");
}

TEST_F(Widgets, AGridSharesOutItsRoom) {
    const int outer = mounted(newGridPanel(100, 0, 200, 100, "", 1, 2));
    const int inner = newGridPanel(0, 0, 0, 0, "", 2, 1);
    const int last = newButton(0, 0, 0, 0, "last");
    mountComponent(newButton(0, 0, 0, 0, "first"), inner);
    mountComponent(last, inner);
    mountComponent(newTextLabel(0, 0, 0, 0, "name"), outer);
    mountComponent(inner, outer);
    EXPECT_EQ(getComponentSize(last), (std::vector{100, 50}));
    EXPECT_EQ(click({201, 49}), "button first;");
    EXPECT_EQ(click({299, 50}), "button last;");
    EXPECT_TRUE(test::isRefused("on itself", [&] { mountComponent(outer, inner); }));
    EXPECT_TRUE(test::isRefused("is a widget", [&] { mountComponent(inner, last); }));

    deleteComponent(outer);
    EXPECT_EQ(click({299, 50}), "mouse 299;");
}

TEST_F(Widgets, AChangeShowsWithoutARepaint) {
    const int box = mounted(newCheckBox(0, 0, 80, 20, "", false));
    sleep(0);
    EXPECT_EQ(lastPicture().value_or(Image(9, 9)).at(4, 5), grey(255));
    setComponentBool(box, true);
    sleep(0);
    EXPECT_NE(lastPicture().value_or(Image(9, 9, grey(255))).at(4, 5), grey(255));
}

TEST_F(Widgets, OnADenseScreenAProgramCountsInTheDesktopsUnits) {
    windowOf(Call(), window).density = 2;
    EXPECT_EQ(logOf({RedrawEvent{{800, 500}}, ButtonEvent{Button::Left, true, {101.5, 7.5}}}),
              "mouse 50;");
    EXPECT_EQ(getComponentSize(window), (std::vector{400, 250}));
}

}  // namespace
}  // namespace kouten::graphics3d
