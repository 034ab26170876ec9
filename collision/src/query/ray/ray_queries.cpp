#include <kouten/collision/ray_queries.h>

#include <algorithm>

#include "collision/src/base/batch.h"
#include "collision/src/query/ray/caster.h"
#include "collision/src/query/ray/nearest_hit_batch.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::AllHitsQuery;
using detail::AnyHitQuery;
using detail::Caster;
using detail::HitArrayWriter;
using detail::HitColumnWriter;
using detail::kMaxKernelRays;
using detail::kPacketSide;
using detail::NearestHitBatch;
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
            caster.cast(slice, results.subspan(first, slice.size()));
        };
    });
}

template <typename Rays, typename Writer>
void castNearestBatch(TargetView target, const Rays& rays, const Writer& writer,
                      const QueryOptions& options) {
    forEachSlice(rays, options.threads, [&] {
        return [batch = NearestHitBatch(target, options, writer)](auto slice, auto first) mutable {
            batch.cast(slice, first);
        };
    });
}

template <typename Rays>
void castIntoColumns(TargetView target, const Rays& rays, const HitColumns& columns,
                     const QueryOptions& options) {
    const HitColumnWriter writer(columns, rays.size());
    if (columns.hit.empty() || writer.needsNearestHit()) {
        castNearestBatch(target, rays, writer, options);
    } else {
        castBatch<AnyHitQuery>(target, rays, columns.hit, options);
    }
}

template <typename Writer>
void castGrid(TargetView target, const RayGrid& grid, const Writer& writer,
              const QueryOptions& options) {
    forEachBlock(grid.height(), kPacketSide, options.threads, [&](auto top, auto bottom) {
        NearestHitBatch(target, options, writer)
            .cast(grid, static_cast<int>(top), static_cast<int>(bottom));
    });
}

}  // namespace

std::optional<Hit> getModelIntersection(TargetView target, const Ray& ray,
                                        const QueryOptions& options) {
    return castOne<NearestHitQuery>(target, ray, options);
}

void getModelIntersection(TargetView target, std::span<const Ray> rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options) {
    castNearestBatch(target, rays, HitArrayWriter(hits, rays.size()), options);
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
    castGrid(target, rays, HitArrayWriter(hits, rays.size()), options);
}

void getModelIntersection(TargetView target, const RayGrid& rays, const HitColumns& hits,
                          const QueryOptions& options) {
    castGrid(target, rays, HitColumnWriter(hits, rays.size()), options);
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
