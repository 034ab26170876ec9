#include <kouten/collision/collider.h>

#include <mutex>
#include <vector>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "collision/src/bvh/build.h"
#include "collision/src/bvh/refit.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/point_check.h"
#include "core/src/geometry/predicates.h"
#include "core/src/platform/compiler.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

constexpr std::size_t kTrianglesPerTask = 2048;
constexpr std::size_t kLookAhead = 16;
constexpr std::uint32_t kWithoutArea = 0xffffffff;

[[noreturn]] void refuseCorner(std::span<const Vec3> positions, std::uint32_t index,
                               std::size_t triangle) {
    if (index >= positions.size()) {
        throw Error(fmt::format("triangle {} has the index {}, but there are only {} positions",
                                triangle, index, positions.size()));
    }
    refusePoint(fmt::format("position {}", index));
}

/// Copies the triangles and finds their bounds. Returns the indices of those that have area.
std::vector<std::uint32_t> takeTriangles(std::span<const Vec3> positions,
                                         std::span<const TriangleIndices> triangles, int threads,
                                         detail::ColliderData& data) {
    data.triangles = detail::LargeArray<Triangle>(triangles.size());
    std::vector<std::uint32_t> members(triangles.size(), kWithoutArea);
    Aabb bounds = detail::emptyBox();
    std::mutex merging;

    forEachBlock(triangles.size(), kTrianglesPerTask, threads, [&](auto begin, auto end) {
        Aabb own_bounds = detail::emptyBox();
        for (std::size_t index = begin; index < end; ++index) {
            for (int corner = 0; corner < 3; ++corner) {
                if (const std::uint32_t ahead =
                        triangles[std::min(index + kLookAhead, end - 1)][corner];
                    ahead < positions.size()) {
                    prefetchLine(&positions[ahead]);
                }
                const std::uint32_t position = triangles[index][corner];
                if (position >= positions.size() || !isValidPoint(positions[position])) {
                    refuseCorner(positions, position, index);
                }
                data.triangles[index][corner] = positions[position];
            }
        }

        // Reading a triangle straight after writing it would stall the processor.
        for (std::size_t index = begin; index < end; ++index) {
            if (const Triangle& triangle = data.triangles[index]; hasArea(triangle)) {
                members[index] = static_cast<std::uint32_t>(index);
                own_bounds = detail::united(own_bounds, detail::boxOf(triangle));
            }
        }
        const std::scoped_lock lock(merging);
        bounds = detail::united(bounds, own_bounds);
    });

    for (std::uint32_t index = 0; index < members.size(); ++index) {
        if (members[index] == kWithoutArea) {
            data.without_area.push_back(index);
        }
    }
    std::erase(members, kWithoutArea);
    data.bounds = members.empty() ? Aabb{} : bounds;
    return members;
}

}  // namespace

Collider::Collider(std::span<const Vec3> positions, std::span<const TriangleIndices> triangles,
                   const ColliderOptions& options) {
    const DefaultFloatMode float_mode;
    if (triangles.size() > kMaxTriangles) {
        throw Error(fmt::format("a model may have {} triangles, but this one has {}", kMaxTriangles,
                                triangles.size()));
    }

    const auto data = std::make_shared<detail::ColliderData>();
    const std::vector<std::uint32_t> members =
        takeTriangles(positions, triangles, options.threads, *data);
    data->bvh = detail::buildTriangleBvh(data->triangles.span(), members, data->bounds, options);
    data->is_hollow = options.hollow;
    data->quality = options.quality;
    data_ = data;
}

Collider Collider::refitted(std::span<const Vec3> positions,
                            std::span<const TriangleIndices> triangles, int threads) const {
    const DefaultFloatMode float_mode;
    if (triangles.size() != data_->triangles.size()) {
        throw Error(fmt::format("a refit needs the collider's {} triangles, but was given {}",
                                data_->triangles.size(), triangles.size()));
    }

    const auto data = std::make_shared<detail::ColliderData>();
    const std::vector<std::uint32_t> members = takeTriangles(positions, triangles, threads, *data);
    const std::span<const Triangle> corners = data->triangles.span();
    std::optional<detail::Bvh> bvh;
    if (data->without_area == data_->without_area) {
        bvh = detail::refitTriangleBvh(
            data_->bvh, corners, detail::frameOfTriangles(corners, members, data->bounds), threads);
    }
    data->bvh = bvh ? std::move(*bvh)
                    : detail::buildTriangleBvh(corners, members, data->bounds,
                                               {.quality = data_->quality, .threads = threads});
    data->is_hollow = data_->is_hollow;
    data->quality = data_->quality;

    Collider result = *this;
    result.data_ = data;
    return result;
}

std::span<const Triangle> Collider::triangles() const {
    return data_->triangles.span();
}

const Aabb& Collider::bounds() const {
    return data_->bounds;
}

bool Collider::isHollow() const {
    return data_->is_hollow;
}

std::size_t Collider::memoryBytes() const {
    return sizeof(*data_) + data_->triangles.bytes() + data_->bvh.bytes() +
           data_->without_area.size() * sizeof(std::uint32_t) + data_->solid_bytes;
}

}  // namespace kouten
