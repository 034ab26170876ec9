#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <kouten/renderer/frame.h>

#include "app/viewer/bounce_player.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/inspector/inspector.h"
#include "app/viewer/layout.h"
#include "app/viewer/loader.h"
#include "app/viewer/notices.h"
#include "app/viewer/orbit_camera.h"
#include "app/viewer/sample_player.h"

namespace kouten::app {

/// The query that the user last turned to. The panel shows it, and its command is the one copied.
enum class Topic { Ray, Bounds, Pairs, Ball };

/// All that the viewer holds and does, apart from any window or panel. It shows a sample if one is
/// playing, and otherwise its scene.
class Viewer {
public:
    /// Starts to load the first items, if there are any. If they fail, `collect` throws.
    Viewer(PixelSize size, const ViewerSetup& setup, LoadItems first_items = {});

    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    /// Does something that the user asked for. If it throws Error, that becomes a notice.
    void attempt(const std::function<void()>& action, NoticeKind kind = NoticeKind::Refusal);

    Notices& notices() { return notices_; }

    const Notices& notices() const { return notices_; }

    // The scene.

    const EditableScene& scene() const { return scene_; }

    const ColliderOptions& colliderOptions() const { return setup_.collider_options; }

    /// Attempts a change, and brings the queries and the ball up to date.
    void edit(const std::function<void(EditableScene&)>& change);

    /// Copies an item, and frames the scene with the copy.
    void duplicate(std::size_t index);

    /// Loads files in the background, and adds those that are good.
    void open(const std::vector<std::filesystem::path>& paths);

    /// Empty unless something is loading.
    std::optional<LoadStatus> loading() const;

    /// While an object is dragged, the ground and the axes stay where they are.
    void setDragging(bool is_dragging);

    /// Lights one of the selected object's arrows, and returns whether that is a change.
    bool lightHandle(std::optional<int> axis);

    // The queries.

    Inspector& inspector() { return inspector_; }

    const Inspector& inspector() const { return inspector_; }

    Topic topic() const { return topic_; }

    void setTopic(Topic topic) { topic_ = topic; }

    /// Fires a ray from the eye, with the options of the last.
    void pick(const Vec2& pixel);

    bool hasCommand() const;

    /// The command line that repeats the present query; empty if there is none.
    std::string command() const;

    // The ball and the samples.

    const std::optional<BouncePlayer>& ball() const { return ball_; }

    /// Frames the scene with room for the ball's start. Throws Error for a bad start.
    void playBounce(const BounceSettings& settings);

    void dropBall(const Vec2& pixel);
    void removeBall();

    /// Whether a click drops a ball instead of firing a ray.
    bool clickDropsBall() const { return click_drops_ball_; }

    void setClickDropsBall(bool drops) { click_drops_ball_ = drops; }

    double restitution() const { return restitution_; }

    /// Starts the ball again with it.
    void setRestitution(double restitution);

    SamplePlayer* sample() { return sample_ ? &*sample_ : nullptr; }

    /// Null goes back to the scene.
    void playSample(const SampleEntry* entry);

    bool isPaused() const { return is_paused_; }

    /// These three act on the sample, or else on the ball. A step also pauses.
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

    // The picture.

    const Look& look() const { return look_; }

    void setLook(const Look& look);

    const Layout& layout() const { return layout_; }

    const OrbitCamera& camera() const { return camera_; }

    /// Once it has been moved, the scene is no longer framed anew when the picture changes size.
    OrbitCamera& moveCamera();

    /// Returns whether that is a change.
    bool resize(PixelSize size, const Area& free_area);

    void frameScene();

    /// `scale` is how much larger lines and text should be than on a plain screen.
    Frame frame(float scale = 1) const;

    std::string title() const;

private:
    bool collectItems(double patience);
    void applySetup();
    void followScene();
    void layOutAgain();
    Look lookInEffect() const;

    ViewerSetup setup_;
    Look look_;
    Notices notices_;
    Topic topic_ = Topic::Ray;

    EditableScene scene_;
    Inspector inspector_;
    Loader loader_;
    bool awaits_first_items_ = false;
    bool is_dragging_ = false;
    std::optional<int> lit_handle_;

    std::optional<BouncePlayer> ball_;
    std::optional<SamplePlayer> sample_;
    double restitution_ = 0.7;
    bool click_drops_ball_ = false;
    bool is_paused_ = false;

    /// What is framed besides the items.
    std::vector<Vec3> further_points_;
    Layout layout_;
    OrbitCamera camera_;
    bool is_framed_ = true;
};

}  // namespace kouten::app
