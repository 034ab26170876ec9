#pragma once

// The SIMD routines. Each call runs the version for the best instruction set of the processor, and
// all versions give the same results. Those that take rays throw Error for one that is not valid.

#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "collision/src/query/ray/collectors.h"
#include "collision/src/query/ray/traversal_stack.h"

namespace kouten::detail {

/// Several local rays. For a model without a placement, both spans are the same.
struct LocalRays {
    std::span<const Ray> local;
    std::span<const Ray> world;

    /// Set if the rays are known to differ in nothing but their directions.
    bool common_origin = false;

    static LocalRays of(const LocalRay& ray) { return {{ray.local, 1}, {ray.world, 1}}; }

    std::size_t size() const { return local.size(); }

    LocalRay operator[](std::size_t index) const { return {&local[index], &world[index]}; }

    LocalRays slice(std::size_t first, std::size_t count) const {
        return {local.subspan(first, count), world.subspan(first, count), common_origin};
    }
};

/// Runs of this many rays are cast as one, if they share an origin and a narrow cone.
inline constexpr std::size_t kPacketSide = 8;
inline constexpr std::size_t kPacketSize = kPacketSide * kPacketSide;

/// The most rays in one call.
inline constexpr std::size_t kMaxKernelRays = 1024;

/// Where the results of a run of rays go: that of ray i to first[offsets[i]]. A picture's tiles are
/// written straight into its rows.
template <typename Result>
struct ResultSlots {
    static constexpr auto kInOrder = [] {
        std::array<std::uint32_t, kMaxKernelRays> offsets{};
        std::iota(offsets.begin(), offsets.end(), 0);
        return offsets;
    }();

    Result* first;
    const std::uint32_t* offsets = kInOrder.data();

    Result& operator[](std::size_t ray) const { return first[offsets[ray]]; }

    ResultSlots from(std::size_t ray) const { return {first, offsets + ray}; }
};

/// The nearest hit of each ray, as measureHit leaves it, and with its triangle.
void findNearest(const CastContext& context, const LocalRays& rays,
                 ResultSlots<std::optional<Hit>> hits);

/// 1 for each ray that has a hit, and 0 for the others.
void findAny(const CastContext& context, const LocalRays& rays, std::span<std::uint8_t> results);

/// For each ray, every triangle that it hits and perhaps a few more, each once.
void findCandidates(const CastContext& context, const LocalRays& rays,
                    std::span<std::vector<std::uint32_t>> triangles);

/// findNearest for one ray.
std::optional<Hit> castNearest(const CastContext& context, const LocalRay& ray);

/// For a ray that is known to hit: all but `object` and `triangle`, with the normal in the model's
/// own coordinates.
Hit measureHit(const Triangle& triangle, const LocalRay& ray);

/// compareCrossings, where twice the precision of double is enough to tell.
std::optional<int> tryCompareCrossings(const Triangle& a, const Triangle& b, const Ray& ray);

/// Pops and opens nodes until a leaf or the end comes up, and returns that. It opens only
/// the nodes that have one of the groups in `mask`.
Link traverseToLeaf(const Bvh& bvh, const FilterRay& ray, std::uint32_t mask, TraversalStack& stack,
                    std::size_t& size);

}  // namespace kouten::detail
