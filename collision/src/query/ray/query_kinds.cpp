#include "collision/src/query/ray/query_kinds.h"

#include <algorithm>
#include <cmath>

#include "collision/src/query/ray/crossing.h"

namespace kouten::detail {
namespace {

struct Crossing {
    Hit hit;
    bool on_border;
};

/// Keeps the candidates that are hits, in order along the ray.
std::vector<Crossing> sortedCrossings(const CastContext& context, const LocalRay& ray,
                                      std::span<const std::uint32_t> candidates) {
    std::vector<Crossing> crossings;
    for (const std::uint32_t triangle : candidates) {
        const RayTriangleResult crossing =
            intersectExactly(context.model.triangles[triangle], *ray.local);
        if (!crossing.counts(context.cull_back_faces)) {
            continue;
        }
        Hit hit = measureHit(context.model.triangles[triangle], ray);
        hit.triangle = triangle;
        if (isInRange(*ray.world, hit.distance) &&
            !isAtSource(context.model.triangles[triangle], ray, hit)) {
            crossings.push_back({hit, crossing.kind == RayTriangleResult::Kind::Border});
        }
    }

    // Distances that differ by more than their rounding need no exact comparison.
    std::sort(crossings.begin(), crossings.end(), [&](const Crossing& a, const Crossing& b) {
        const double lead = b.hit.distance - a.hit.distance;
        return std::abs(lead) > 4 * kRoundoff * a.hit.distance
                   ? lead > 0
                   : comesFirst(context, ray, a.hit.triangle, b.hit.triangle);
    });
    return crossings;
}

}  // namespace

NearestHitQuery::Result NearestHitQuery::castAtConvex(const ConvexCast& cast, const Ray& ray) {
    Ray own = ray;
    copySource(ray, cast.object, own);
    Result hit = getShapeIntersection(cast.shape, own, {.cull_back_faces = cast.cull_back_faces});
    if (hit) {
        hit->object = cast.object;
    }
    return hit;
}

AnyHitQuery::Result AnyHitQuery::castAtConvex(const ConvexCast& cast, const Ray& ray) {
    return NearestHitQuery::castAtConvex(cast, ray) ? 1 : 0;
}

AllHitsQuery::Result AllHitsQuery::castAtConvex(const ConvexCast& cast, const Ray& ray) {
    const std::optional<Hit> first = NearestHitQuery::castAtConvex(cast, ray);
    if (!first) {
        return {};
    }

    // A ray that has entered a convex solid meets it once more, where it leaves.
    Result hits{*first};
    Ray rest = ray;
    rest.source_triangle = kNoTriangle;
    rest.min_distance = std::nextafter(first->distance, kInfinity);
    if (first->front_face && !cast.cull_back_faces && rest.min_distance <= rest.max_distance) {
        if (const std::optional<Hit> exit = NearestHitQuery::castAtConvex(cast, rest)) {
            hits.push_back(*exit);
        }
    }
    return hits;
}

AnyHitQuery::Result AnyHitQuery::castAtModel(const CastContext& context, const LocalRay& ray) {
    Result found = 0;
    findAny(context, LocalRays::of(ray), {&found, 1});
    return found;
}

void AnyHitQuery::castAtModel(const CastContext& context, const LocalRays& rays,
                              std::span<Result> results) {
    findAny(context, rays, results);
}

AllHitsQuery::Result AllHitsQuery::castAtModel(const CastContext& context, const LocalRay& ray) {
    Result hits;
    castAtModel(context, LocalRays::of(ray), {&hits, 1});
    return hits;
}

void AllHitsQuery::castAtModel(const CastContext& context, const LocalRays& rays,
                               std::span<Result> results) {
    std::vector<std::vector<std::uint32_t>> candidates(rays.size());
    findCandidates(context, rays, candidates);

    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        results[ray].clear();

        // Triangles whose borders meet at one point make one hit, that of the lowest of them.
        const Triangle* last_border = nullptr;
        for (const Crossing& crossing : sortedCrossings(context, rays[ray], candidates[ray])) {
            const Triangle& corners = context.model.triangles[crossing.hit.triangle];
            if (crossing.on_border) {
                if (last_border != nullptr &&
                    compareCrossings(*last_border, corners, rays.local[ray]) == 0) {
                    continue;
                }
                last_border = &corners;
            }
            results[ray].push_back(crossing.hit);
        }
    }
}

void AllHitsQuery::finish(const ObjectView& object, Result& result) {
    for (Hit& hit : result) {
        placeHit(object, hit);
    }
}

void AllHitsQuery::merge(Result& so_far, const Result& result) {
    const auto added = so_far.insert(so_far.end(), result.begin(), result.end());
    if (!result.empty()) {
        // Objects come roughly in order, so few of the earlier hits have to move.
        std::inplace_merge(std::upper_bound(so_far.begin(), added, result.front(), isNearer), added,
                           so_far.end(), isNearer);
    }
}

}  // namespace kouten::detail
