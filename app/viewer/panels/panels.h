#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "app/viewer/panels/gui.h"
#include "app/viewer/panels/spot.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

class FileDialog;
class Widgets;
enum class FileErrand;
struct PanelMemory;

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

    bool isSliding() const;

    /// The next update asks to quit, unless the user must first be asked about unsaved changes.
    void askToQuit();

    /// Brings them up to date with the viewer.
    PanelNews update();

    /// As a renderer's overlay.
    void draw() { gui_.draw(); }

    std::span<const Spot> spots() const;

private:
    bool onKey(const KeyEvent& event);
    void layOut();

    // These are in menus.cpp.
    void layOutMenus();
    void layOutFileMenu();
    void layOutEditMenu();
    void layOutViewMenu();
    void layOutSampleMenu();

    void layOutSidePanel(float width, float top);
    void layOutPanelEdge(float left, float top);
    float layOutTimelineBar();
    void layOutNotices(float bottom);
    void layOutDialogs();
    void playNextSample(int step);

    void askForFile(FileErrand errand);
    void takeFile(const std::filesystem::path& path);
    void saveScene();
    void finishLeaving(bool leaves);

    Viewer& viewer_;
    Gui gui_;
    std::unique_ptr<Widgets> widgets_;
    std::unique_ptr<PanelMemory> memory_;
    std::unique_ptr<FileDialog> file_dialog_;

    PixelSize size_;
    bool shows_side_panel_ = true;

    /// The user may drag its edge, to read long names.
    float side_panel_ems_;

    bool has_popup_ = false;

    /// For the next pass to open; or, if it is empty, to close those that are open.
    std::optional<std::string> wanted_popup_;

    /// Set while the user is asked about unsaved changes, and while those are saved.
    enum class Leaving { No, ToQuit, ForAnotherScene };
    Leaving leaving_ = Leaving::No;
    bool asks_about_changes_ = false;

    PanelNews news_;
};

}  // namespace kouten::app
