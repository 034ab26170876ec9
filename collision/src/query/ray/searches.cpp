#include "collision/src/query/ray/searches.h"

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"

namespace kouten::detail {

bool provesHit(const CastSetting& setting, const LocalRay& ray, std::uint32_t triangle) {
    const Triangle& corners = setting.model.triangles[triangle];
    const Passage passage = passageThrough(corners, *ray.local);
    if (!passage.counts(setting.cull_back_faces)) {
        return false;
    }
    return !hasRange(*ray.world) ||
           isInRange(*ray.world, passage.at_origin ? 0 : measureHit(corners, ray).distance);
}

bool comesFirst(const CastSetting& setting, const LocalRay& ray, std::uint32_t challenger,
                std::uint32_t holder) {
    const int order = compareCrossings(setting.model.triangles[challenger],
                                       setting.model.triangles[holder], *ray.local);
    return order < 0 || (order == 0 && challenger < holder);
}

bool NearestSearch::wins(const CastSetting& setting, const LocalRay& ray,
                         const Candidate& candidate, const DepthRange& range) const {
    // Spatial splits can offer the winner again.
    if (candidate.triangle == *winner_) {
        return false;
    }

    // With a winner, the far end of the range no longer matters: what comes first is within it.
    const bool has_winner = *winner_ != kNoTriangle;
    const bool surely_hits = has_winner && candidate.line_meets && candidate.near > range.near;
    if (!surely_hits && !provesHit(setting, ray, candidate.triangle)) {
        return false;
    }
    return !has_winner || candidate.far < winner_near_ ||
           comesFirst(setting, ray, candidate.triangle, *winner_);
}

}  // namespace kouten::detail
