#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <kouten/renderer/events.h>

#include "app/viewer/handles.h"
#include "app/viewer/picking.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

/// A switch of the look, as the menu and the keyboard offer it.
struct LookSwitch {
    std::string_view label;
    Key key;
    bool Look::*is_on;
};

std::span<const LookSwitch> lookSwitches();

/// A direction to look from. With Ctrl, its key gives the opposite one.
struct NamedView {
    std::string_view label;
    Key key;
    Vec2 angles;
};

std::span<const NamedView> namedViews();

/// What the mouse and the keyboard do to the viewer, where no panel has taken them.
class Controls {
public:
    /// The viewer must outlive it.
    explicit Controls(Viewer& viewer) : viewer_(viewer) {}

    /// Returns whether the scene must be drawn anew. Throws what a pick or a sample throws.
    bool handle(const Event& event);

    /// Tells a double click from two. Time spent drawing is not to be counted, as events that come
    /// meanwhile bear no time of their own.
    void wait(double seconds) { seconds_since_click_ += seconds; }

    bool isDragging() const { return press_ && press_->is_drag; }

private:
    /// A button that is held down.
    struct Press {
        ButtonEvent start;

        /// Where the camera has followed the pointer to.
        Vec2 followed{0};

        bool is_drag = false;

        /// If it works a handle: how, and what was there when it began.
        std::optional<HandleDrag> handle_drag;
        std::size_t item = 0;
        Pose first_pose;
        Section first_section;
    };

    bool onButton(const ButtonEvent& event);
    bool onMove(const Vec2& pixel);
    bool onScroll(const ScrollEvent& event);
    bool onKey(const KeyEvent& event);
    bool onCameraKey(const KeyEvent& event);
    bool onEditKey(const KeyEvent& event);
    bool onLookKey(Key key);

    void click(const ButtonEvent& start);
    void startDrag(Press& press);
    void dragHandle(const Press& press, const HandleDrag& drag, const Vec2& pixel);
    void selectAt(const Vec2& pixel, bool takes_part);
    void hide();
    void place();
    Vec2 pointerOrMiddle() const;
    std::optional<Pick> pickUnder(const Vec2& pixel) const;
    std::optional<Grip> gripUnder(const Vec2& pixel) const;

    Viewer& viewer_;
    std::optional<Press> press_;
    Vec2 pointer_{-1};

    /// Where the last click fired a ray, unless something else has been done since.
    std::optional<Vec2> last_click_;
    double seconds_since_click_ = 0;
};

}  // namespace kouten::app
