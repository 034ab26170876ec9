// Compiles the routines of simd/ once for each instruction set, and chooses among them at run time.

#include "collision/src/query/ray/kernels.h"

#include <algorithm>
#include <memory>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/ray/kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/ray/simd/bundle-inl.h"
#include "collision/src/query/ray/simd/in_flight-inl.h"
#include "collision/src/query/ray/simd/measure_many-inl.h"
#include "collision/src/query/ray/simd/single-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

/// With fewer rays, taking turns costs more than it hides.
constexpr std::size_t kLeastFlight = 8;

using RayIndices = std::array<std::uint16_t, kMaxKernelRays>;

template <typename Search>
void castChosen(const CastSetting& setting, const LocalRays& rays,
                std::span<const std::uint16_t> chosen, std::span<typename Search::Result> results) {
    if (chosen.size() < kLeastFlight) {
        for (const std::size_t index : chosen) {
            castSingle<Search>(setting, rays[index], results[index]);
        }
        return;
    }
    // The seats' stacks are too much for the call stack of a small thread.
    std::make_unique<Flight<Search>>(setting, rays, results)->cast(chosen);
}

template <typename Search>
void castEach(const CastSetting& setting, const LocalRays& rays,
              std::span<typename Search::Result> results) {
    RayIndices indices;
    std::iota(indices.data(), indices.data() + rays.size(), 0);
    castChosen<Search>(setting, rays, std::span(indices).first(rays.size()), results);
}

void findNearest(const CastSetting& setting, const LocalRays& rays,
                 AnswerPlaces<std::optional<Hit>> hits) {
    std::array<std::uint32_t, kMaxKernelRays> triangles;
    RayIndices open;
    std::size_t open_count = 0;

    for (std::size_t first = 0; first < rays.size(); first += kBundleSize) {
        const std::size_t count = std::min(kBundleSize, rays.size() - first);
        Bundle bundle(setting);
        if (!bundle.cast(rays.slice(first, count))) {
            std::iota(&open[open_count], &open[open_count] + count, first);
            open_count += count;
            continue;
        }

        for (std::size_t ray = 0; ray < kBundleSize; ++ray) {
            triangles[first + ray] = bundle.nearestTriangle(ray);
        }
        for (std::uint64_t doubts = bundle.raysInDoubt(); doubts != 0; doubts &= doubts - 1) {
            open[open_count++] = static_cast<std::uint16_t>(first + std::countr_zero(doubts));
        }
    }
    castChosen<NearestSearch>(setting, rays, std::span(open).first(open_count), triangles);
    writeHits(setting.model.triangles.data(), rays, triangles, hits);
}

void findAny(const CastSetting& setting, const LocalRays& rays, std::span<std::uint8_t> answers) {
    castEach<AnySearch>(setting, rays, answers);
}

void findCandidates(const CastSetting& setting, const LocalRays& rays,
                    std::span<std::vector<std::uint32_t>> triangles) {
    castEach<GatheringSearch>(setting, rays, triangles);
}

Hit measureHit(const Triangle& triangle, const LocalRay& ray) {
    return measureOne(triangle, ray);
}

std::optional<Hit> castNearest(const CastSetting& setting, const LocalRay& ray) {
    std::uint32_t triangle = kNoTriangle;
    castSingle<NearestSearch>(setting, ray, triangle);
    if (triangle == kNoTriangle) {
        return std::nullopt;
    }
    Hit hit = measureOne(setting.model.triangles[triangle], ray);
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
HWY_EXPORT(walkToLeaf);

void findNearest(const CastSetting& setting, const LocalRays& rays,
                 AnswerPlaces<std::optional<Hit>> hits) {
    HWY_DYNAMIC_DISPATCH(findNearest)(setting, rays, hits);
}

void findAny(const CastSetting& setting, const LocalRays& rays, std::span<std::uint8_t> answers) {
    HWY_DYNAMIC_DISPATCH(findAny)(setting, rays, answers);
}

void findCandidates(const CastSetting& setting, const LocalRays& rays,
                    std::span<std::vector<std::uint32_t>> triangles) {
    HWY_DYNAMIC_DISPATCH(findCandidates)(setting, rays, triangles);
    for (std::vector<std::uint32_t>& found : triangles) {
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }
}

std::optional<Hit> castNearest(const CastSetting& setting, const LocalRay& ray) {
    return HWY_DYNAMIC_DISPATCH(castNearest)(setting, ray);
}

Hit measureHit(const Triangle& triangle, const LocalRay& ray) {
    return HWY_DYNAMIC_DISPATCH(measureHit)(triangle, ray);
}

std::optional<int> tryCompareCrossings(const Triangle& a, const Triangle& b, const Ray& ray) {
    return HWY_DYNAMIC_DISPATCH(tryCompareCrossings)(a, b, ray);
}

Link walkToLeaf(const Tree& tree, const FilterRay& ray, std::uint32_t mask, WalkStack& stack,
                std::size_t& size) {
    return HWY_DYNAMIC_DISPATCH(walkToLeaf)(tree, ray, mask, stack, size);
}

}  // namespace kouten::detail

#endif
