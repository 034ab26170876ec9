#include "collision/src/query/ray/collectors.h"

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"

namespace kouten::detail {

bool provesHit(const CastContext& context, const LocalRay& ray, std::uint32_t triangle) {
    const Triangle& corners = context.model.triangles[triangle];
    const RayTriangleResult crossing = intersectExactly(corners, *ray.local);
    if (!crossing.counts(context.cull_back_faces)) {
        return false;
    }
    return !hasRange(*ray.world) ||
           isInRange(*ray.world, crossing.at_origin ? 0 : measureHit(corners, ray).distance);
}

bool comesFirst(const CastContext& context, const LocalRay& ray, std::uint32_t challenger,
                std::uint32_t holder) {
    const int order = compareCrossings(context.model.triangles[challenger],
                                       context.model.triangles[holder], *ray.local);
    return order < 0 || (order == 0 && challenger < holder);
}

bool NearestHitCollector::wins(const CastContext& context, const LocalRay& ray,
                               const Candidate& candidate, const DepthRange& range) const {
    // Spatial splits can offer the winner again.
    if (candidate.triangle == *winner_) {
        return false;
    }

    // With a winner, the far end of the range no longer matters: what comes first is within it.
    const bool has_winner = *winner_ != kNoTriangle;
    const bool surely_hits = has_winner && candidate.line_meets && candidate.near > range.near;
    if (!surely_hits && !provesHit(context, ray, candidate.triangle)) {
        return false;
    }
    return !has_winner || candidate.far < winner_near_ ||
           comesFirst(context, ray, candidate.triangle, *winner_);
}

}  // namespace kouten::detail
