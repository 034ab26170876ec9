#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/background_job.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/inspector/pairs.h"
#include "app/viewer/inspector/proxies.h"
#include "app/viewer/inspector/ray_report.h"

namespace kouten::app {

/// The line between two picks.
struct Measurement {
    Vec3 from{0};
    Vec3 to{0};

    double length() const { return glm::distance(from, to); }
};

/// A mesh's tree at one depth.
struct TreeSlice {
    std::shared_ptr<const Mesh> mesh;
    int deepest = 0;
    std::vector<Aabb> boxes;
};

/// Keeps the answers to some queries in step with a scene. Nothing is worked out twice, and what
/// may be slow is worked out in the background.
class Inspector {
public:
    /// The scene must outlive it.
    Inspector(const EditableScene& scene, const Switches& switches)
        : scene_(scene), switches_(switches) {}

    const EditableScene& scene() const { return scene_; }

    const Switches& switches() const { return switches_; }

    void setSwitches(const Switches& switches);

    /// Replaces the ray. Throws Error for one that is not valid, and then keeps the old.
    void fire(const RayQuery& query);

    /// Fires a ray whose hit is measured from that of the last.
    void pick(const RayQuery& query);

    void clearRay();

    /// Call it after each change to the scene.
    void follow();

    /// Takes the answers that come within this many seconds, and returns whether there were any.
    /// Throws what their queries threw.
    bool collect(double patience);

    bool isFitting() const { return proxy_job_.isBusy(); }

    bool isRelating() const { return pair_job_.isBusy(); }

    const std::optional<RayReport>& ray() const { return ray_; }

    /// It lasts for as long as the earlier pick's ray still strikes the same point.
    std::optional<Measurement> measurement() const;

    /// Each is null unless it is switched on, the item is in focus, and the answer has come.
    const Proxies* proxiesOf(std::size_t item) const;
    const TreeSlice* treeOf(std::size_t item) const;

    /// While an object moves, these may be a moment behind it.
    const PairSurvey& pairs() const { return pairs_; }

private:
    struct Pick {
        RayQuery query;
        Vec3 point{0};
    };

    void requestProxies();
    void requestPairs();
    void forgetPairs();
    void sliceTrees();

    const EditableScene& scene_;
    Switches switches_;
    std::uint64_t revision_ = 0;
    std::size_t item_count_ = 0;

    std::optional<RayReport> ray_;
    std::optional<Pick> earlier_pick_;

    std::vector<Proxies> proxies_;
    std::vector<TreeSlice> trees_;
    PairSurvey pairs_;

    /// The proxies that the job has fitted. Only the job touches them.
    std::shared_ptr<std::vector<Proxies>> fitted_ = std::make_shared<std::vector<Proxies>>();

    BackgroundJob<std::vector<Proxies>> proxy_job_;
    BackgroundJob<PairSurvey> pair_job_;
};

}  // namespace kouten::app
