// Compiles the routines of simd/ once for each instruction set, and chooses among them at run time.

#include "collision/src/query/ray/kernels.h"

#include <algorithm>
#include <memory>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/ray/kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/ray/simd/interleaved-inl.h"
#include "collision/src/query/ray/simd/measure_many-inl.h"
#include "collision/src/query/ray/simd/packet-inl.h"
#include "collision/src/query/ray/simd/single-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// With fewer rays, interleaving costs more than it hides.
constexpr std::size_t kMinInterleavedRays = 8;

using RayIndices = std::array<std::uint16_t, kMaxKernelRays>;

template <typename Collector>
void castChosen(const CastContext& context, const LocalRays& rays,
                std::span<const std::uint16_t> chosen,
                std::span<typename Collector::Result> results) {
    if (chosen.size() < kMinInterleavedRays) {
        for (const std::size_t index : chosen) {
            castSingle<Collector>(context, rays[index], results[index]);
        }
        return;
    }
    // The slots' stacks are too much for the call stack of a small thread.
    std::make_unique<InterleavedTraversal<Collector>>(context, rays, results)->cast(chosen);
}

template <typename Collector>
void castEach(const CastContext& context, const LocalRays& rays,
              std::span<typename Collector::Result> results) {
    RayIndices indices;
    std::iota(indices.data(), indices.data() + rays.size(), 0);
    castChosen<Collector>(context, rays, std::span(indices).first(rays.size()), results);
}

void findNearest(const CastContext& context, const LocalRays& rays,
                 ResultSlots<std::optional<Hit>> hits) {
    std::array<std::uint32_t, kMaxKernelRays> triangles;
    RayIndices open;
    std::size_t open_count = 0;

    for (std::size_t first = 0; first < rays.size(); first += kPacketSize) {
        const std::size_t count = std::min(kPacketSize, rays.size() - first);
        Packet packet(context);
        if (!packet.cast(rays.slice(first, count))) {
            std::iota(&open[open_count], &open[open_count] + count, first);
            open_count += count;
            continue;
        }

        for (std::size_t ray = 0; ray < kPacketSize; ++ray) {
            triangles[first + ray] = packet.nearestTriangle(ray);
        }
        for (std::uint64_t uncertain = packet.uncertainRays(); uncertain != 0;
             uncertain &= uncertain - 1) {
            open[open_count++] = static_cast<std::uint16_t>(first + std::countr_zero(uncertain));
        }
    }
    castChosen<NearestHitCollector>(context, rays, std::span(open).first(open_count), triangles);
    writeHits(context.model.triangles.data(), rays, triangles, hits);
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
HWY_EXPORT(findCandidates);
HWY_EXPORT(castNearest);
HWY_EXPORT(measureHit);
HWY_EXPORT(tryCompareCrossings);
HWY_EXPORT(traverseToLeaf);

void findNearest(const CastContext& context, const LocalRays& rays,
                 ResultSlots<std::optional<Hit>> hits) {
    HWY_DYNAMIC_DISPATCH(findNearest)(context, rays, hits);
}

void findAny(const CastContext& context, const LocalRays& rays, std::span<std::uint8_t> results) {
    HWY_DYNAMIC_DISPATCH(findAny)(context, rays, results);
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
