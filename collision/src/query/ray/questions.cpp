#include "collision/src/query/ray/questions.h"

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
std::vector<Crossing> sortedCrossings(const CastSetting& setting, const LocalRay& ray,
                                      std::span<const std::uint32_t> candidates) {
    std::vector<Crossing> crossings;
    for (const std::uint32_t triangle : candidates) {
        const Passage passage = passageThrough(setting.model.triangles[triangle], *ray.local);
        if (!passage.counts(setting.cull_back_faces)) {
            continue;
        }
        Hit hit = measureHit(setting.model.triangles[triangle], ray);
        hit.triangle = triangle;
        if (isInRange(*ray.world, hit.distance)) {
            crossings.push_back({hit, passage.kind == Passage::Kind::Border});
        }
    }

    // Distances that differ by more than their rounding need no exact comparison.
    std::sort(crossings.begin(), crossings.end(), [&](const Crossing& a, const Crossing& b) {
        const double lead = b.hit.distance - a.hit.distance;
        return std::abs(lead) > 4 * kRoundoff * a.hit.distance
                   ? lead > 0
                   : comesFirst(setting, ray, a.hit.triangle, b.hit.triangle);
    });
    return crossings;
}

}  // namespace

NearestQuestion::Answer NearestQuestion::askConvex(const ConvexCast& cast, const Ray& ray) {
    Answer hit = getShapeIntersection(cast.shape, ray, {.cull_back_faces = cast.cull_back_faces});
    if (hit) {
        hit->object = cast.object;
    }
    return hit;
}

AnyQuestion::Answer AnyQuestion::askConvex(const ConvexCast& cast, const Ray& ray) {
    return NearestQuestion::askConvex(cast, ray) ? 1 : 0;
}

AllQuestion::Answer AllQuestion::askConvex(const ConvexCast& cast, const Ray& ray) {
    const std::optional<Hit> first = NearestQuestion::askConvex(cast, ray);
    if (!first) {
        return {};
    }

    // A ray that has entered a convex solid meets it once more, where it leaves.
    Answer hits{*first};
    Ray rest = ray;
    rest.min_distance = std::nextafter(first->distance, kInfinity);
    if (first->front_face && !cast.cull_back_faces && rest.min_distance <= rest.max_distance) {
        if (const std::optional<Hit> exit = NearestQuestion::askConvex(cast, rest)) {
            hits.push_back(*exit);
        }
    }
    return hits;
}

AnyQuestion::Answer AnyQuestion::ask(const CastSetting& setting, const LocalRay& ray) {
    Answer found = 0;
    findAny(setting, LocalRays::of(ray), {&found, 1});
    return found;
}

void AnyQuestion::ask(const CastSetting& setting, const LocalRays& rays,
                      AnswerPlaces<Answer> answers) {
    std::array<Answer, kMaxKernelRays> found;
    findAny(setting, rays, found);
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        answers[ray] = found[ray];
    }
}

AllQuestion::Answer AllQuestion::ask(const CastSetting& setting, const LocalRay& ray) {
    Answer hits;
    ask(setting, LocalRays::of(ray), {&hits});
    return hits;
}

void AllQuestion::ask(const CastSetting& setting, const LocalRays& rays,
                      AnswerPlaces<Answer> answers) {
    std::vector<std::vector<std::uint32_t>> candidates(rays.size());
    findCandidates(setting, rays, candidates);

    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        answers[ray].clear();

        // Triangles whose borders meet at one point make one hit, that of the lowest of them.
        const Triangle* last_border = nullptr;
        for (const Crossing& crossing : sortedCrossings(setting, rays[ray], candidates[ray])) {
            const Triangle& corners = setting.model.triangles[crossing.hit.triangle];
            if (crossing.on_border) {
                if (last_border != nullptr &&
                    compareCrossings(*last_border, corners, rays.local[ray]) == 0) {
                    continue;
                }
                last_border = &corners;
            }
            answers[ray].push_back(crossing.hit);
        }
    }
}

void AllQuestion::finish(const ObjectView& object, Answer& answer) {
    for (Hit& hit : answer) {
        placeHit(object, hit);
    }
}

void AllQuestion::merge(Answer& so_far, const Answer& answer) {
    const auto added = so_far.insert(so_far.end(), answer.begin(), answer.end());
    if (!answer.empty()) {
        // Objects come roughly in order, so few of the earlier hits have to move.
        std::inplace_merge(std::upper_bound(so_far.begin(), added, answer.front(), isNearer), added,
                           so_far.end(), isNearer);
    }
}

}  // namespace kouten::detail
