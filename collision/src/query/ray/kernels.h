#pragma once

// The SIMD routines. Each call runs the version for the best instruction set of the processor, and
// all versions give the same results. Those that take rays throw Error for one that is not valid.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collision/src/query/ray/collectors.h"
#include "collision/src/query/ray/traversal_stack.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// Several local rays. For a model without a placement, both spans are the same.
struct LocalRays {
    std::span<const Ray> local;
    std::span<const Ray> world;

    static LocalRays of(const LocalRay& ray) { return {{ray.local, 1}, {ray.world, 1}}; }

    std::size_t size() const { return local.size(); }

    LocalRay operator[](std::size_t index) const { return {&local[index], &world[index]}; }
};

/// The most rays in one call.
inline constexpr std::size_t kMaxKernelRays = 1024;

/// With fewer rays, interleaving costs more than it hides.
inline constexpr std::size_t kMinInterleavedRays = 8;

/// The scene or world that rays are cast at, and the rules of the cast.
struct SceneCast {
    const SceneView& scene;
    bool cull_back_faces;
};

/// The nearest hit of each ray, as measureHit leaves it, and with its triangle.
void findNearest(const CastContext& context, const LocalRays& rays,
                 std::span<std::optional<Hit>> hits);

/// 1 for each ray that has a hit, and 0 for the others.
void findAny(const CastContext& context, const LocalRays& rays, std::span<std::uint8_t> results);

/// The same two for the objects of a scene, in the world's terms. The rays have moderate
/// directions.
void findNearestInScene(const SceneCast& cast, std::span<const Ray> rays,
                        std::span<std::optional<Hit>> hits);
void findAnyInScene(const SceneCast& cast, std::span<const Ray> rays,
                    std::span<std::uint8_t> results);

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
