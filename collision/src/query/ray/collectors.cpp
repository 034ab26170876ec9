#include "collision/src/query/ray/collectors.h"

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"

namespace kouten::detail {

bool isAtSource(const Triangle& corners, const LocalRay& ray, const Hit& hit) {
    // A point that is computed on a triangle, placed in the world and taken back is off its plane
    // by a few roundings of each of these sizes.
    constexpr double kSourceTolerance = 16 * kRoundoff;

    if (!hasSource(*ray.local)) {
        return false;
    }
    const Vec3 local_per_world =
        (ray.local->direction / largestMagnitude(ray.world->direction)) /
        glm::length(ray.world->direction / largestMagnitude(ray.world->direction));
    const double size = largestMagnitude(ray.world->origin) * glm::length(local_per_world) +
                        std::max({largestMagnitude(corners[0]), largestMagnitude(corners[1]),
                                  largestMagnitude(corners[2])});
    const double height = hit.distance * std::abs(glm::dot(hit.normal, local_per_world));
    return hit.triangle == ray.local->source_triangle || height <= kSourceTolerance * size;
}

bool provesHit(const CastContext& context, const LocalRay& ray, std::uint32_t triangle) {
    const Triangle& corners = context.model.triangles[triangle];
    const RayTriangleResult crossing = intersectExactly(corners, *ray.local);
    if (!crossing.counts(context.cull_back_faces)) {
        return false;
    }
    if (hasSource(*ray.local)) {
        if (triangle == ray.local->source_triangle || crossing.at_origin) {
            return false;
        }
        Hit hit = measureHit(corners, ray);
        hit.triangle = triangle;
        return !isAtSource(corners, ray, hit) && isInRange(*ray.world, hit.distance);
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
                               const Candidate& candidate) const {
    // Spatial splits can offer the nearest triangle again.
    if (candidate.triangle == *nearest_) {
        return false;
    }

    // With a hit, the far end of the range no longer matters: what comes first is within it.
    const bool has_hit = *nearest_ != kNoTriangle;
    const bool surely_hits = has_hit && candidate.line_meets && candidate.near > clear_from_;
    if (!surely_hits && !provesHit(context, ray, candidate.triangle)) {
        return false;
    }
    return !has_hit || candidate.far < nearest_near_ ||
           comesFirst(context, ray, candidate.triangle, *nearest_);
}

}  // namespace kouten::detail
