#include <kouten/collision/ray_queries.h>

#include <algorithm>

#include "collision/src/base/batch.h"
#include "collision/src/query/ray/caster.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::Caster;
using detail::kMaxKernelRays;
using detail::kPacketSide;

constexpr std::size_t kRaysPerTask = 4 * kMaxKernelRays;

template <typename Query>
void castBatch(TargetView target, std::span<const Ray> rays,
               std::span<typename Query::Result> results, const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), results.size());
    try {
        forEachBlock(rays.size(), kRaysPerTask, options.threads, [&](auto begin, auto end) {
            Caster<Query> caster(target, options);
            for (std::size_t first = begin; first < end; first += kMaxKernelRays) {
                const std::size_t count = std::min(kMaxKernelRays, end - first);
                caster.cast(rays.subspan(first, count), {&results[first]});
            }
        });
    } catch (const Error&) {
        detail::checkEachRay(rays);  // Names the first bad ray, if one was the cause.
        throw;
    }
}

/// The pixels of a strip no higher than a packet, in the order that suits packets: each run of 8 is
/// a block 2 wide and 4 high, and each run of 64 a square tile.
struct TileOrder {
    static constexpr int kColumns = 4 * kPacketSide;
    static constexpr std::size_t kMostPixels = kColumns * kPacketSide;

    struct Pixel {
        int column;
        int row;
    };

    std::array<Pixel, kMostPixels> pixels{};

    /// Where each pixel's answer goes, from the strip's top left corner.
    std::array<std::uint32_t, kMostPixels> places{};

    std::size_t count = 0;

    TileOrder(int columns, int rows, int picture_width) {
        for (int index = 0; index < static_cast<int>(kMostPixels); ++index) {
            const Pixel pixel{index / 16 * 2 + index % 2, index % 16 / 2};
            if (pixel.column < columns && pixel.row < rows) {
                pixels[count] = pixel;
                places[count++] = pixel.row * picture_width + pixel.column;
            }
        }
    }
};

void castBand(Caster<detail::NearestHitQuery>& caster, const RayGrid& grid, int top, int rows,
              std::span<std::optional<Hit>> hits) {
    const std::span band = hits.subspan(static_cast<std::size_t>(top) * grid.width());
    std::array<Ray, TileOrder::kMostPixels> rays;
    rays.fill(grid.ray(0, 0));

    TileOrder order(TileOrder::kColumns, rows, grid.width());
    for (int left = 0; left < grid.width(); left += TileOrder::kColumns) {
        if (grid.width() - left < TileOrder::kColumns) {
            order = TileOrder(grid.width() - left, rows, grid.width());
        }

        const detail::ResultSlots<std::optional<Hit>> results{&band[left], order.places.data()};
        for (std::size_t ray = 0; ray < order.count; ++ray) {
            const auto [column, row] = order.pixels[ray];
            rays[ray].direction = grid.ray(left + column, top + row).direction;
            detail::prefetchEnd(results[ray]);
        }
        caster.cast(std::span(rays).first(order.count), results);
    }
}

}  // namespace

std::optional<Hit> getModelIntersection(TargetView target, const Ray& ray,
                                        const QueryOptions& options) {
    return Caster<detail::NearestHitQuery>(target, options).cast(ray);
}

void getModelIntersection(TargetView target, std::span<const Ray> rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    castBatch<detail::NearestHitQuery>(target, rays, hits, options);
}

void getModelIntersection(TargetView target, const RayGrid& rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), hits.size());
    forEachBlock(rays.height(), kPacketSide, options.threads, [&](auto begin, auto end) {
        Caster<detail::NearestHitQuery> caster(target, options, true);
        castBand(caster, rays, static_cast<int>(begin), static_cast<int>(end - begin), hits);
    });
}

bool hasIntersection(TargetView target, const Ray& ray, const QueryOptions& options) {
    return Caster<detail::AnyHitQuery>(target, options).cast(ray) != 0;
}

void hasIntersection(TargetView target, std::span<const Ray> rays, std::span<std::uint8_t> results,
                     const QueryOptions& options) {
    castBatch<detail::AnyHitQuery>(target, rays, results, options);
}

std::vector<Hit> getAllIntersections(TargetView target, const Ray& ray,
                                     const QueryOptions& options) {
    return Caster<detail::AllHitsQuery>(target, options).cast(ray);
}

void getAllIntersections(TargetView target, std::span<const Ray> rays,
                         std::span<std::vector<Hit>> hits, const QueryOptions& options) {
    castBatch<detail::AllHitsQuery>(target, rays, hits, options);
}

}  // namespace kouten
