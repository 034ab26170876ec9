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
    Question::ask({*target.collider()}, options.cull_back_faces, {{&ray, 1}, {&ray, 1}},
                  {&answer, 1});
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
                caster.cast(rays.subspan(first, count), answers.subspan(first, count));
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
    constexpr int kTileSide = kBundleSide;
    constexpr int kColumnsPerCall = 4 * kTileSide;

    std::array<Ray, kColumnsPerCall * kBundleSide> rays;
    std::array<std::optional<Hit>, rays.size()> answers;
    for (int left = 0; left < grid.width(); left += kColumnsPerCall) {
        // Column by column, so that every 64 rays in a row are one tile.
        const int columns = std::min(kColumnsPerCall, grid.width() - left);
        std::size_t count = 0;
        for (int column = left; column < left + columns; ++column) {
            for (int row = first_row; row < first_row + rows; ++row) {
                rays[count++] = grid.ray(column, row);
            }
        }
        caster.cast(std::span(rays).first(count), std::span(answers).first(count));

        for (int row = 0; row < rows; ++row) {
            const auto line =
                hits.subspan(std::size_t{1} * (first_row + row) * grid.width() + left);
            for (int column = 0; column < columns; ++column) {
                if (const std::optional<Hit>& answer = answers[column * rows + row]) {
                    line[column] = answer;
                } else {
                    line[column].reset();
                }
            }
        }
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
