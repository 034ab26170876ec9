#pragma once

#include <memory>
#include <span>

#include "app/viewer/panels/gui.h"
#include "app/viewer/panels/spot.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

class OpenDialog;
class Widgets;

/// What has come of the panels since their last update.
struct PanelNews {
    /// Whether they may have changed the scene.
    bool has_acted = false;

    bool looks_different = false;
    bool asks_for_screenshot = false;
    bool asks_to_quit = false;
};

/// The menus, the panel at the side, the notices and the dialogs. They keep the viewer's camera
/// told of the space that they leave.
class Panels {
public:
    /// The viewer must outlive them.
    explicit Panels(Viewer& viewer, Clipboard clipboard = {});
    ~Panels();

    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;

    /// Takes the picture's size, and how much larger than on a plain screen things should be.
    void resize(PixelSize size, float scale);

    void advance(double seconds) { gui_.advance(seconds); }

    /// Returns whether the event was for the panels, and not for the scene.
    bool handle(const Event& event);

    /// Whether they change as time passes, because the mouse holds a widget down.
    bool isHeld() const { return gui_.isHeld(); }

    /// Brings them up to date with the viewer.
    PanelNews update();

    /// As a renderer's overlay.
    void draw() { gui_.draw(); }

    std::span<const Spot> spots() const;

private:
    bool onKey(const KeyEvent& event);
    void layOut();
    void layOutMenus();
    void layOutViewMenu();
    void layOutSampleMenu();
    void layOutSidePanel(float width, float top);
    void layOutNotices();
    void layOutDialogs();
    void playNextSample(int step);

    Viewer& viewer_;
    Gui gui_;
    std::unique_ptr<Widgets> widgets_;
    std::unique_ptr<OpenDialog> open_dialog_;

    PixelSize size_;
    bool shows_side_panel_ = true;
    bool has_popup_ = false;

    /// For the next pass to open; or, if it is empty, to close those that are open.
    std::optional<std::string> wanted_popup_;

    PanelNews news_;
};

}  // namespace kouten::app
