#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "app/viewer/background_job.h"
#include "app/viewer/cached_job.h"
#include "app/viewer/editable_scene.h"
#include "app/viewer/inspector/assembly.h"
#include "app/viewer/inspector/flaw_report.h"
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

/// A mesh's BVH at one depth.
struct TreeSlice {
    std::shared_ptr<const Mesh> mesh;
    int deepest = 0;
    std::vector<Aabb> boxes;
};

/// The clash that the user has gone to, in world space.
struct ShownClash {
    std::size_t index = 0;
    std::array<std::shared_ptr<const Mesh>, 2> parts;
    std::vector<Crossing> crossings;

    /// Points round where they overlap.
    std::vector<Vec3> outline;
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

    /// Brings back the ray and the measurement that the last pick replaced.
    void takeBackPick();

    void clearRay();

    /// Call it after each change to the scene.
    void follow();

    /// Takes the answers that come within this many seconds, and returns whether there were any.
    /// Throws what their queries threw.
    bool collect(double patience);

    bool isFitting() const { return proxy_job_.isBusy(); }

    bool isRelating() const { return pair_job_.isBusy() || near_parts_.isBusy(); }

    bool isBusy() const {
        return isFitting() || isRelating() || clashes_.isBusy() || flaws_.isBusy();
    }

    const std::optional<RayReport>& ray() const { return ray_; }

    /// It lasts for as long as the earlier pick's ray still strikes the same point.
    std::optional<Measurement> measurement() const;

    /// The ray that the measurement starts from.
    std::optional<RayQuery> earlierRay() const;

    /// Each is null unless it is switched on, the item is in focus, and the answer has come.
    const FlawReport* flawsOf(std::size_t item) const;
    const Proxies* proxiesOf(std::size_t item) const;
    const TreeSlice* treeOf(std::size_t item) const;

    /// While an object moves, these may be a moment behind it.
    const PairSurvey& pairs() const { return pairs_; }

    std::span<const PartGap> nearParts() const;

    /// Null unless they are switched on, and known for the scene as it is.
    const std::vector<PartClash>* clashes() const { return clashes_.current(); }

    const std::optional<ShownClash>& shownClash() const { return shown_clash_; }

    /// Throws Error if there is no such clash.
    void showClash(std::optional<std::size_t> index);

private:
    using Selection = std::pair<std::optional<std::size_t>, std::optional<Piece>>;

    struct Pick {
        RayQuery query;
        Vec3 point{0};
    };

    struct NearRequest {
        Bodies bodies;
        std::size_t item = 0;
        std::optional<Piece> piece;

        bool operator==(const NearRequest&) const = default;
    };

    void requestAll();
    void requestNearParts();
    void requestClashes();
    void requestFlaws();
    void requestProxies();
    void requestPairs();
    void forgetPairs();
    void sliceTrees();

    const EditableScene& scene_;
    Switches switches_;

    /// Of the scene, when it was last followed.
    std::uint64_t revision_ = 0;
    std::size_t item_count_ = 0;
    Selection selection_;

    std::optional<RayReport> ray_;
    std::optional<Pick> earlier_pick_;
    std::optional<RayQuery> replaced_ray_;
    std::optional<Pick> replaced_pick_;

    std::vector<Proxies> proxies_;
    std::vector<TreeSlice> trees_;
    PairSurvey pairs_;

    /// The proxies that the job has fitted. Only the job touches them.
    std::shared_ptr<std::vector<Proxies>> fitted_ = std::make_shared<std::vector<Proxies>>();

    BackgroundJob<std::vector<Proxies>> proxy_job_;
    BackgroundJob<PairSurvey> pair_job_;

    std::shared_ptr<PartCache> parts_ = std::make_shared<PartCache>();
    CachedJob<NearRequest, std::vector<PartGap>> near_parts_;

    /// By the bodies and the depth that is allowed.
    CachedJob<std::pair<Bodies, double>, std::vector<PartClash>> clashes_;
    std::optional<ShownClash> shown_clash_;

    CachedJob<Bodies, std::vector<FlawReport>> flaws_;
};

}  // namespace kouten::app
