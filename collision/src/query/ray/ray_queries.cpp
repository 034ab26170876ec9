#include <kouten/collision/ray_queries.h>

#include <algorithm>

#include "collision/src/base/batch.h"
#include "collision/src/query/ray/caster.h"
#include "collision/src/query/ray/hit_columns.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::AllHitsQuery;
using detail::AnyHitQuery;
using detail::Caster;
using detail::kMaxKernelRays;
using detail::kPacketSide;
using detail::NearestHitQuery;

constexpr std::size_t kRaysPerTask = 4 * kMaxKernelRays;

template <typename Query>
typename Query::Result castOne(TargetView target, const Ray& ray, const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    return Caster<Query>(target, options).cast(ray);
}

std::span<const Ray> sliceOf(std::span<const Ray> rays, std::size_t first, std::size_t count,
                             std::vector<Ray>& /*buffer*/) {
    return rays.subspan(first, count);
}

std::span<const Ray> sliceOf(const RayColumns& rays, std::size_t first, std::size_t count,
                             std::vector<Ray>& buffer) {
    buffer.resize(count);
    for (std::size_t ray = 0; ray < count; ++ray) {
        buffer[ray] = rays[first + ray];
    }
    return buffer;
}

/// Shares the rays out among threads. Each task gets a function from `make_cast()`, and calls that
/// with slices of at most kMaxKernelRays rays, and the index of each one's first.
template <typename Rays, typename MakeCast>
void forEachSlice(const Rays& rays, int threads, const MakeCast& make_cast) {
    const std::size_t count = rays.size();
    try {
        forEachBlock(count, kRaysPerTask, threads, [&](std::size_t begin, std::size_t end) {
            auto cast = make_cast();
            std::vector<Ray> buffer;
            for (std::size_t first = begin; first < end; first += kMaxKernelRays) {
                cast(sliceOf(rays, first, std::min(kMaxKernelRays, end - first), buffer), first);
            }
        });
    } catch (const Error&) {
        // Names the first bad ray, if one was the cause.
        const DefaultFloatMode float_mode;
        for (std::size_t index = 0; index < count; ++index) {
            detail::checkRayOfBatch(rays[index], index);
        }
        throw;
    }
}

template <typename Query, typename Rays>
void castBatch(TargetView target, const Rays& rays, std::span<typename Query::Result> results,
               const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), results.size());
    forEachSlice(rays, options.threads, [&] {
        return [&, caster = Caster<Query>(target, options)](auto slice, auto first) mutable {
            caster.cast(slice, {&results[first]});
        };
    });
}

template <typename Rays>
void castIntoColumns(TargetView target, const Rays& rays, const HitColumns& columns,
                     const QueryOptions& options) {
    detail::checkColumns(columns, rays.size());
    if (!columns.hit.empty() && !detail::needsNearestHit(columns)) {
        castBatch<AnyHitQuery>(target, rays, columns.hit, options);
        return;
    }

    forEachSlice(rays, options.threads, [&] {
        return [&, caster = Caster<NearestHitQuery>(target, options),
                hits = std::vector<std::optional<Hit>>()](auto slice, auto first) mutable {
            hits.resize(slice.size());
            caster.cast(slice, {hits.data()});
            detail::writeColumns(hits, columns, first);
        };
    });
}

/// The pixels of a tile no higher than a packet, in the order that suits packets: each run of 8 is
/// a block 2 wide and 4 high, and each run of 64 a square.
struct TileOrder {
    static constexpr int kColumns = 4 * kPacketSide;
    static constexpr std::size_t kMaxPixels = kColumns * kPacketSide;

    struct Pixel {
        int column;
        int row;
    };

    std::array<Pixel, kMaxPixels> pixels{};

    /// Where each pixel's result goes, from that of the tile's top left corner.
    std::array<std::uint32_t, kMaxPixels> offsets{};

    std::size_t count = 0;

    TileOrder(int columns, int rows, int row_stride) {
        for (int index = 0; index < static_cast<int>(kMaxPixels); ++index) {
            const Pixel pixel{index / 16 * 2 + index % 2, index % 16 / 2};
            if (pixel.column < columns && pixel.row < rows) {
                pixels[count] = pixel;
                offsets[count++] = pixel.row * row_stride + pixel.column;
            }
        }
    }
};

/// Casts some rows of a grid, a tile at a time.
class BandCaster {
public:
    /// A tile's hits are written in rows that lie `row_stride` apart.
    BandCaster(TargetView target, const RayGrid& grid, std::size_t top, std::size_t bottom,
               int row_stride, const QueryOptions& options)
        : caster_(target, options, true),
          grid_(grid),
          top_(static_cast<int>(top)),
          rows_(static_cast<int>(bottom - top)),
          row_stride_(row_stride),
          order_(TileOrder::kColumns, rows_, row_stride) {
        rays_.fill(grid.ray(0, 0));
    }

    /// Takes the tiles from left to right. Returns the tile's width.
    int castTile(int left, std::optional<Hit>* top_left) {
        const int width = std::min(TileOrder::kColumns, grid_.width() - left);
        if (width < TileOrder::kColumns) {
            order_ = TileOrder(width, rows_, row_stride_);
        }

        const detail::ResultSlots<std::optional<Hit>> hits{top_left, order_.offsets.data()};
        for (std::size_t ray = 0; ray < order_.count; ++ray) {
            const auto [column, row] = order_.pixels[ray];
            rays_[ray].direction = grid_.ray(left + column, top_ + row).direction;
            detail::prefetchEnd(hits[ray]);
        }
        caster_.cast(std::span(rays_).first(order_.count), hits);
        return width;
    }

private:
    Caster<NearestHitQuery> caster_;
    const RayGrid& grid_;
    int top_;
    int rows_;
    int row_stride_;
    TileOrder order_;
    std::array<Ray, TileOrder::kMaxPixels> rays_;
};

}  // namespace

std::optional<Hit> getModelIntersection(TargetView target, const Ray& ray,
                                        const QueryOptions& options) {
    return castOne<NearestHitQuery>(target, ray, options);
}

void getModelIntersection(TargetView target, std::span<const Ray> rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    castBatch<NearestHitQuery>(target, rays, hits, options);
}

void getModelIntersection(TargetView target, std::span<const Ray> rays, const HitColumns& hits,
                          const QueryOptions& options) {
    castIntoColumns(target, rays, hits, options);
}

void getModelIntersection(TargetView target, const RayColumns& rays, const HitColumns& hits,
                          const QueryOptions& options) {
    castIntoColumns(target, rays, hits, options);
}

void getModelIntersection(TargetView target, const RayGrid& rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    detail::checkBatchSize("rays", rays.size(), hits.size());
    forEachBlock(rays.height(), kPacketSide, options.threads, [&](auto top, auto bottom) {
        BandCaster band(target, rays, top, bottom, rays.width(), options);
        for (int left = 0; left < rays.width(); left += TileOrder::kColumns) {
            band.castTile(left, &hits[top * rays.width() + left]);
        }
    });
}

void getModelIntersection(TargetView target, const RayGrid& rays, const HitColumns& hits,
                          const QueryOptions& options) {
    detail::checkColumns(hits, rays.size());
    forEachBlock(rays.height(), kPacketSide, options.threads, [&](auto top, auto bottom) {
        BandCaster band(target, rays, top, bottom, TileOrder::kColumns, options);
        std::array<std::optional<Hit>, TileOrder::kMaxPixels> tile;
        for (int left = 0; left < rays.width(); left += TileOrder::kColumns) {
            const int width = band.castTile(left, tile.data());
            for (std::size_t row = top; row < bottom; ++row) {
                detail::writeColumns(
                    std::span(tile).subspan((row - top) * TileOrder::kColumns, width), hits,
                    row * rays.width() + left);
            }
        }
    });
}

bool hasIntersection(TargetView target, const Ray& ray, const QueryOptions& options) {
    return castOne<AnyHitQuery>(target, ray, options) != 0;
}

void hasIntersection(TargetView target, std::span<const Ray> rays, std::span<std::uint8_t> answers,
                     const QueryOptions& options) {
    castBatch<AnyHitQuery>(target, rays, answers, options);
}

std::vector<Hit> getAllIntersections(TargetView target, const Ray& ray,
                                     const QueryOptions& options) {
    return castOne<AllHitsQuery>(target, ray, options);
}

void getAllIntersections(TargetView target, std::span<const Ray> rays,
                         std::span<std::vector<Hit>> hits, const QueryOptions& options) {
    castBatch<AllHitsQuery>(target, rays, hits, options);
}

}  // namespace kouten
