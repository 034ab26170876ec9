#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <kouten/renderer/events.h>

#include "app/viewer/move_handles.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

/// A switch of the look, as the menu and the keyboard offer it.
struct LookSwitch {
    std::string_view label;
    Key key;
    bool Look::*is_on;
};

std::span<const LookSwitch> lookSwitches();

/// What the mouse and the keyboard do to the viewer, where no panel has taken them.
class Controls {
public:
    /// The viewer must outlive it.
    explicit Controls(Viewer& viewer) : viewer_(viewer) {}

    /// Returns whether the scene must be drawn anew.
    bool handle(const Event& event);

    bool isDragging() const { return press_ && press_->is_drag; }

private:
    /// A button that is held down.
    struct Press {
        ButtonEvent start;

        /// Where the camera has followed the pointer to.
        Vec2 followed{0};

        bool is_drag = false;

        /// If it moves an object: how, which, and from where.
        std::optional<ObjectDrag> object_drag;
        std::size_t item = 0;
        Vec3 first_offset{0};
    };

    bool onButton(const ButtonEvent& event);
    bool onMove(const Vec2& pixel);
    bool onScroll(const ScrollEvent& event);
    bool onKey(const KeyEvent& event);
    bool onSceneKey(const KeyEvent& event);

    void click(const ButtonEvent& start);
    void startDrag(Press& press);
    void selectAt(const Vec2& pixel);
    std::optional<Hit> hitUnder(const Vec2& pixel) const;
    std::optional<int> handleUnder(const Vec2& pixel) const;

    Viewer& viewer_;
    std::optional<Press> press_;
    Vec2 pointer_{-1};
};

}  // namespace kouten::app
