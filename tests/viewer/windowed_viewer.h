#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/viewer/session.h"
#include "core/src/text/text.h"
#include "tests/viewer/desktop.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {

/// The viewer's own loop in a real window, which xdotool works. It runs in the test's process, so
/// that the test can find the widgets and read the outcome.
class WindowedViewer : public ::testing::Test {
public:
    void open(std::vector<app::Item> items) {
        setenv("DISPLAY", desktop.display().c_str(), 1);
        viewer = std::make_unique<app::Viewer>(
            PixelSize{560, 700},
            app::ViewerSetup{.look = {.ground = false}, .switches = {.pairs = true}},
            justThese(std::move(items)));
        viewer->finishWork();
        session = std::make_unique<app::Session>(*viewer, nullptr);
        session->window().setPosition(Vec2(0));
        act("mousemove 500 600");
    }

    /// Returns when the viewer has dealt with all that xdotool did, and its work is done.
    void act(const std::string& words) {
        desktop.xdotool(words);

        // The server answers this only after it has sent the events.
        session->window().position();
        do {
            session->turn(0);
        } while (viewer->isBusy());
    }

    /// Lets the viewer run until something holds.
    bool runsUntil(const std::function<bool()>& condition) {
        return eventually([&] {
            session->turn(0);
            return condition();
        });
    }

    /// The last widget of this name, or of this label.
    app::Spot spot(const std::string& name) const {
        app::Spot found{.text = "(no " + name + ")", .is_in_view = false};
        for (const app::Spot& spot : session->panels().spots()) {
            if (spot.name == name || spot.name.starts_with(name + "##")) {
                found = spot;
            }
        }
        return found;
    }

    std::string read(const std::string& name) const { return spot(name).text; }

    double readNumber(const std::string& name) const {
        return parseNumber(read(name)).value_or(NAN);
    }

    static std::string moveTo(const Vec2& pixel) {
        return fmt::format("mousemove {:.0f} {:.0f} ", std::floor(pixel.x), std::floor(pixel.y));
    }

    std::string moveOver(const Vec3& point) const { return moveTo(project(*viewer, point)); }

    void click(const std::string& name) {
        const app::Spot widget = spot(name);
        ASSERT_TRUE(widget.is_in_view) << name << " cannot be seen";
        act(moveTo(widget.center) + "click --delay 1 1");
    }

    /// Tells whether a widget is there to be seen.
    bool sees(const std::string& name) const { return spot(name).is_in_view; }

    void openByPath(const std::filesystem::path& path) {
        act("key ctrl+o");
        type(path);
    }

    void clickOn(const Vec3& point) { act(moveOver(point) + "click --delay 1 1"); }

    /// Takes no spaces.
    void type(const std::string& text) {
        desktop.xdotool("type --delay 2 -- " + text);
        act("key Return");
    }

    void fill(const std::string& field, const std::string& text) {
        click(field);
        type(text);
    }

    /// The lines of the scene that have a colour, however faint.
    std::vector<Line> linesIn(const Rgba& color) const {
        std::vector<Line> lines = viewer->frame().lines;
        std::erase_if(lines, [&](const Line& line) { return Color(line.color) != Color(color); });
        return lines;
    }

    Desktop desktop;
    ScratchFolder folder;
    std::unique_ptr<app::Viewer> viewer;
    std::unique_ptr<app::Session> session;
};

}  // namespace kouten::test
