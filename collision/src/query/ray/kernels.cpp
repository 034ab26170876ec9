// Compiles the routines of simd/ once for each instruction set, and chooses among them at run time.

#include "collision/src/query/ray/kernels.h"

#include <algorithm>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/ray/kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/ray/simd/interleaved-inl.h"
#include "collision/src/query/ray/simd/measure_many-inl.h"
#include "collision/src/query/ray/simd/scene_feed-inl.h"
#include "collision/src/query/ray/simd/single-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

template <typename Collector>
void castEach(const CastContext& context, const LocalRays& rays,
              std::span<typename Collector::Result> results) {
    if (rays.size() < kMinInterleavedRays) {
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            castSingle<Collector>(context, rays[ray], results[ray]);
        }
        return;
    }
    // The slots' stacks are too much for the call stack of a small thread.
    const auto feed = std::make_unique<ModelFeed<Collector>>(context.model, rays, results);
    InterleavedTraversal(*feed, context.cull_back_faces).run();
}

void findNearest(const CastContext& context, const LocalRays& rays,
                 std::span<std::optional<Hit>> hits) {
    std::array<std::uint32_t, kMaxKernelRays> triangles;
    castEach<NearestHitCollector>(context, rays, triangles);
    writeHits(context.model.triangles.data(), rays, triangles, hits);
}

void findNearestInScene(const SceneCast& cast, std::span<const Ray> rays,
                        std::span<std::optional<Hit>> hits) {
    const auto feed =
        std::make_unique<SceneFeed<NearestHitQuery, NearestHitCollector>>(cast, rays, hits);
    InterleavedTraversal(*feed, cast.cull_back_faces).run();

    // A ray may have hit several instances, whose distances decide among them.
    const std::span<const InstanceHit> found = feed->hits();
    std::vector<std::optional<Hit>> measured(found.size());
    std::vector<PendingHit> pending;
    pending.reserve(found.size() + HitGroup::kHits);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto& [local, ray, object, triangle] = found[i];
        pending.push_back({&cast.scene.collider(object).model.triangles[triangle],
                           {&local, &rays[ray]},
                           &measured[i],
                           triangle});
    }
    while (pending.size() % HitGroup::kHits != 0) {
        pending.push_back(pending.back());
    }
    measureHits(pending);

    for (std::size_t i = 0; i < found.size(); ++i) {
        NearestHitQuery::finish(cast.scene.collider(found[i].object), measured[i]);
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
        NearestHitQuery::merge(hits[found[i].ray], measured[i]);
    }
}

void findAnyInScene(const SceneCast& cast, std::span<const Ray> rays,
                    std::span<std::uint8_t> results) {
    const auto feed =
        std::make_unique<SceneFeed<AnyHitQuery, AnyHitCollector>>(cast, rays, results);
    InterleavedTraversal(*feed, cast.cull_back_faces).run();
}

void findAny(const CastContext& context, const LocalRays& rays, std::span<std::uint8_t> results) {
    castEach<AnyHitCollector>(context, rays, results);
}

void findCandidates(const CastContext& context, const LocalRays& rays,
                    std::span<std::vector<std::uint32_t>> triangles) {
    castEach<CandidateCollector>(context, rays, triangles);
}

Hit measureHit(const Triangle& triangle, const LocalRay& ray) {
    return measureOne(triangle, ray);
}

std::optional<Hit> castNearest(const CastContext& context, const LocalRay& ray) {
    std::uint32_t triangle = kNoTriangle;
    castSingle<NearestHitCollector>(context, ray, triangle);
    if (triangle == kNoTriangle) {
        return std::nullopt;
    }
    Hit hit = measureOne(context.model.triangles[triangle], ray);
    hit.triangle = triangle;
    return hit;
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(findNearest);
HWY_EXPORT(findAny);
HWY_EXPORT(findNearestInScene);
HWY_EXPORT(findAnyInScene);
HWY_EXPORT(findCandidates);
HWY_EXPORT(castNearest);
HWY_EXPORT(measureHit);
HWY_EXPORT(tryCompareCrossings);
HWY_EXPORT(traverseToLeaf);

void findNearest(const CastContext& context, const LocalRays& rays,
                 std::span<std::optional<Hit>> hits) {
    HWY_DYNAMIC_DISPATCH(findNearest)(context, rays, hits);
}

void findAny(const CastContext& context, const LocalRays& rays, std::span<std::uint8_t> results) {
    HWY_DYNAMIC_DISPATCH(findAny)(context, rays, results);
}

void findNearestInScene(const SceneCast& cast, std::span<const Ray> rays,
                        std::span<std::optional<Hit>> hits) {
    HWY_DYNAMIC_DISPATCH(findNearestInScene)(cast, rays, hits);
}

void findAnyInScene(const SceneCast& cast, std::span<const Ray> rays,
                    std::span<std::uint8_t> results) {
    HWY_DYNAMIC_DISPATCH(findAnyInScene)(cast, rays, results);
}

void findCandidates(const CastContext& context, const LocalRays& rays,
                    std::span<std::vector<std::uint32_t>> triangles) {
    HWY_DYNAMIC_DISPATCH(findCandidates)(context, rays, triangles);
    for (std::vector<std::uint32_t>& found : triangles) {
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }
}

std::optional<Hit> castNearest(const CastContext& context, const LocalRay& ray) {
    return HWY_DYNAMIC_DISPATCH(castNearest)(context, ray);
}

Hit measureHit(const Triangle& triangle, const LocalRay& ray) {
    return HWY_DYNAMIC_DISPATCH(measureHit)(triangle, ray);
}

std::optional<int> tryCompareCrossings(const Triangle& a, const Triangle& b, const Ray& ray) {
    return HWY_DYNAMIC_DISPATCH(tryCompareCrossings)(a, b, ray);
}

Link traverseToLeaf(const Bvh& bvh, const FilterRay& ray, std::uint32_t mask, TraversalStack& stack,
                    std::size_t& size) {
    return HWY_DYNAMIC_DISPATCH(traverseToLeaf)(bvh, ray, mask, stack, size);
}

}  // namespace kouten::detail

#endif
