#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/viewer/bounce_player.h"
#include "app/viewer/display/display.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/handles.h"
#include "app/viewer/history.h"
#include "app/viewer/inspector/inspector.h"
#include "app/viewer/layout.h"
#include "app/viewer/loader.h"
#include "app/viewer/notices.h"
#include "app/viewer/orbit_camera.h"
#include "app/viewer/sample_player.h"
#include "app/viewer/timeline.h"

namespace kouten::app {

/// All that the viewer holds and does, apart from any window or panel. It shows a sample if one is
/// playing, and otherwise its scene.
class Viewer {
public:
    /// Starts to load the first items, if there are any. If they fail, `collect` throws.
    Viewer(PixelSize size, const ViewerSetup& setup, LoadItems first_items = {});

    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    /// Does something, and returns whether it worked. What it throws becomes a notice, as ending
    /// the program would lose the user's work.
    bool attempt(const std::function<void()>& action, NoticeKind kind = NoticeKind::Refusal);

    Notices& notices() { return notices_; }

    const Notices& notices() const { return notices_; }

    // The scene.

    using Change = std::function<void(EditableScene&)>;

    const EditableScene& scene() const { return scene_; }

    const ColliderOptions& colliderOptions() const { return collider_options_; }

    /// Attempts a change, as one step to undo, and brings all else up to date.
    void edit(const Change& change);
    void editItem(std::size_t index, const std::function<void(Item&)>& change);

    /// The changes of one gesture, such as a drag, are one step between them.
    void beginGesture() { is_gesture_recorded_ = false; }

    void editInGesture(const Change& change);

    const History& history() const { return history_; }

    void undo();
    void redo();

    /// Copies an item, and brings the copy into view.
    void duplicate(std::size_t index);

    void toggleSection();

    /// While an object is dragged, the ground and the axes stay where they are.
    void setDragging(bool is_dragging);

    /// Returns whether that is a change.
    bool lightHandle(std::optional<Handle> handle);

    Tool tool() const { return tool_; }

    void setTool(Tool tool) { tool_ = tool; }

    // Files. These are in viewer_files.cpp.

    /// Loads files in the background, and adds those that are good. A scene takes the place of the
    /// present one, but waits if that has unsaved changes, now or by the time it has loaded.
    void open(const std::vector<std::filesystem::path>& paths);

    bool hasWaitingScene() const { return !waiting_paths_.empty(); }

    /// Opens the scene that waits, or else forgets it.
    void settleWaitingScene(bool opens);

    /// Empty unless something is loading.
    std::optional<LoadStatus> loading() const;

    /// Empty until the scene has been saved, unless it came from a file.
    const std::string& file() const { return file_; }

    /// To the objects or the section. The camera and the queries are saved too, but do not count.
    bool hasUnsavedChanges() const { return scene_.state().version != saved_version_; }

    /// All that saving writes.
    SceneFile describeScene() const;

    /// Returns whether it worked. Either way, a notice tells.
    bool save(const std::filesystem::path& path);

    // The queries.

    Inspector& inspector() { return inspector_; }

    const Inspector& inspector() const { return inspector_; }

    Topic topic() const { return topic_; }

    void setTopic(Topic topic) { topic_ = topic; }

    /// Fires a ray from the eye, with the options of the last.
    void pick(const Vec2& pixel);

    /// Undoes the last pick, which was the first half of a double click.
    void takeBackPick();

    /// Marks a clash, and frames it.
    void goToClash(std::size_t index);

    bool hasCommand() const;

    /// The command line that repeats the present query; empty if there is none.
    std::string command() const;

    // The paths, the ball and the samples.

    const Timeline& timeline() const { return timeline_; }

    bool isPlayingPaths() const { return is_playing_paths_; }

    /// They play until the timeline's next stop, and from the start if they are at the end.
    void playPaths(bool plays);

    /// Stops the paths at a time.
    void seek(double time);

    const std::optional<BouncePlayer>& ball() const { return ball_; }

    /// Frames the scene with room for the ball's start. Throws Error for a bad start.
    void playBounce(const BounceSettings& settings);

    void dropBall(const Vec2& pixel);
    void removeBall();

    /// Whether a click drops a ball instead of firing a ray.
    bool clickDropsBall() const { return click_drops_ball_; }

    void setClickDropsBall(bool drops) { click_drops_ball_ = drops; }

    double restitution() const { return restitution_; }

    /// Starts the ball again with it, if there is one.
    void setRestitution(double restitution);

    SamplePlayer* sample() { return sample_ ? &*sample_ : nullptr; }

    /// Null goes back to the scene, as it was last seen.
    void playSample(const SampleEntry* entry);

    bool isPaused() const { return is_paused_; }

    /// These three act on the sample, or else on the ball, or else on the paths. A step also
    /// pauses.
    void togglePause();
    void step();
    void reset();

    // Time.

    /// Whether the picture changes by itself as time passes.
    bool isMoving() const;

    void advance(double seconds);

    /// One update of a run without a window. Throws what the ball's step throws.
    void playStep();

    bool isBusy() const;

    /// Takes what background work ends within about this many seconds, and returns whether any did.
    bool collect(double patience);

    void finishWork();

    /// For a run without a window: finishes the work, and plays the paths to where they would stop.
    void settle();

    // The picture.

    const Look& look() const { return look_; }

    void setLook(const Look& look);

    const Display& display() const { return display_; }

    const Layout& layout() const { return layout_; }

    const OrbitCamera& camera() const { return camera_; }

    /// Once it has been moved, the scene is no longer framed anew when the picture changes size.
    OrbitCamera& moveCamera();

    /// Returns whether that is a change.
    bool resize(PixelSize size, const Area& free_area);

    void frameScene();

    /// Frames the scene if nothing is selected.
    void frameSelection();

    /// With some of their surroundings. There is at least one.
    void frameDetail(const std::vector<Vec3>& points);

    /// Takes the turn about the up axis, and the angle above the horizon.
    void viewFrom(const Vec2& angles);

    /// `scale` is how much larger lines and text should be than on a plain screen.
    Frame frame(float scale = 1) const;

    std::string title() const;

private:
    void startOpening(const std::vector<std::filesystem::path>& paths);
    bool collectItems(double patience);
    void takeScene(const std::vector<Item>& items, const ViewerSetup& setup);
    void applyQueries(const ViewerSetup& setup);
    void addItems(const std::vector<Item>& items);

    void followScene();
    void followTime();
    void advancePaths(double seconds);
    void layOutAgain();
    void fit(Layout target);
    void revealSelection();
    Look lookInEffect() const;

    ColliderOptions collider_options_;
    Look look_;
    Notices notices_;
    Topic topic_ = Topic::Ray;
    Topic topic_before_pick_ = Topic::Ray;
    Tool tool_ = Tool::Place;

    EditableScene scene_;
    History history_;
    bool is_gesture_recorded_ = false;
    bool is_dragging_ = false;
    std::optional<Handle> lit_handle_;

    Inspector inspector_;
    Display display_{scene_};
    Timeline timeline_{scene_};
    bool is_playing_paths_ = false;

    /// To go to once the clashes are known.
    std::optional<std::size_t> wanted_clash_;

    Loader loader_;
    bool awaits_first_items_ = false;
    std::vector<std::filesystem::path> waiting_paths_;
    std::string file_;
    std::uint64_t saved_version_ = 0;

    /// The version that the user last agreed to lose.
    std::uint64_t discarded_version_ = 0;

    std::optional<BouncePlayer> ball_;
    std::optional<SamplePlayer> sample_;
    double restitution_ = 0.7;
    bool click_drops_ball_ = false;
    bool is_paused_ = false;

    /// What is framed besides the items.
    std::vector<Vec3> further_points_;
    Layout layout_;
    OrbitCamera camera_;

    /// What the camera has framed, until it is moved, and whether that is the whole scene.
    std::optional<Layout> framed_;
    bool frames_all_ = true;

    /// The scene's, while a sample plays.
    std::optional<OrbitCamera> camera_before_sample_;
};

}  // namespace kouten::app
