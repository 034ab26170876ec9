#include <kouten/collision/ray_queries.h>

#include <algorithm>

#include "collision/src/batch.h"
#include "collision/src/ray/caster.h"
#include "core/src/parallel.h"

namespace kouten {
namespace {

using detail::Caster;
using detail::kBundleSide;
using detail::kMaxKernelRays;

constexpr std::size_t kRaysPerTask = 4 * kMaxKernelRays;

template <typename Question>
typename Question::Answer askOne(Target target, const Ray& ray, const QueryOptions& options) {
    if (target.scene() != nullptr) {
        return Caster<Question>(target, options).castAtScene(ray);
    }
    typename Question::Answer answer{};
    Question::ask({*target.collider()}, options.cull_back_faces, {{&ray, 1}, {&ray, 1}}, {&answer});
    return answer;
}

template <typename Question>
void askMany(Target target, std::span<const Ray> rays, std::span<typename Question::Answer> answers,
             const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), answers.size());
    try {
        forEachBlock(rays.size(), kRaysPerTask, options.threads, [&](auto begin, auto end) {
            Caster<Question> caster(target, options);
            for (std::size_t first = begin; first < end; first += kMaxKernelRays) {
                const std::size_t count = std::min(kMaxKernelRays, end - first);
                caster.cast(rays.subspan(first, count), {&answers[first]});
            }
        });
    } catch (const Error&) {
        detail::checkEachRay(rays);  // Names the first bad ray, if one was the cause.
        throw;
    }
}

/// Casts a band of rows no higher than a bundle, in tiles that each make one.
void castBand(Caster<detail::NearestQuestion>& caster, const RayGrid& grid, int first_row, int rows,
              std::span<std::optional<Hit>> hits) {
    constexpr int kColumnsPerCall = 4 * kBundleSide;

    // Column by column, so that every run of 64 rays is one tile.
    std::array<Ray, kColumnsPerCall * kBundleSide> rays;
    std::array<std::uint32_t, rays.size()> places{};
    for (int ray = 0; ray < kColumnsPerCall * rows; ++ray) {
        places[ray] = ray % rows * grid.width() + ray / rows;
        rays[ray] = grid.ray(0, 0);
    }

    const std::span band = hits.subspan(static_cast<std::size_t>(first_row) * grid.width());
    for (int left = 0; left < grid.width(); left += kColumnsPerCall) {
        std::size_t count = 0;
        for (int column = left; column < std::min(left + kColumnsPerCall, grid.width()); ++column) {
            for (int row = first_row; row < first_row + rows; ++row) {
                __builtin_prefetch(reinterpret_cast<const char*>(&band[left + places[count]]) + 88);
                rays[count++].direction = grid.ray(column, row).direction;
            }
        }
        caster.cast(std::span(rays).first(count), {&band[left], places.data()});
    }
}

}  // namespace

std::optional<Hit> getModelIntersection(Target target, const Ray& ray,
                                        const QueryOptions& options) {
    if (target.collider() != nullptr) {
        return detail::castNearest({*target.collider(), options.cull_back_faces}, {&ray, &ray});
    }
    return askOne<detail::NearestQuestion>(target, ray, options);
}

void getModelIntersection(Target target, std::span<const Ray> rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    askMany<detail::NearestQuestion>(target, rays, hits, options);
}

void getModelIntersection(Target target, const RayGrid& rays, std::span<std::optional<Hit>> hits,
                          const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), hits.size());
    forEachBlock(rays.height(), kBundleSide, options.threads, [&](auto begin, auto end) {
        Caster<detail::NearestQuestion> caster(target, options);
        castBand(caster, rays, static_cast<int>(begin), static_cast<int>(end - begin), hits);
    });
}

bool hasIntersection(Target target, const Ray& ray, const QueryOptions& options) {
    return askOne<detail::AnyQuestion>(target, ray, options) != 0;
}

void hasIntersection(Target target, std::span<const Ray> rays, std::span<std::uint8_t> answers,
                     const QueryOptions& options) {
    askMany<detail::AnyQuestion>(target, rays, answers, options);
}

std::vector<Hit> getAllIntersections(Target target, const Ray& ray, const QueryOptions& options) {
    return askOne<detail::AllQuestion>(target, ray, options);
}

void getAllIntersections(Target target, std::span<const Ray> rays, std::span<std::vector<Hit>> hits,
                         const QueryOptions& options) {
    askMany<detail::AllQuestion>(target, rays, hits, options);
}

}  // namespace kouten
