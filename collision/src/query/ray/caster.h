#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <kouten/collision/target.h>

#include "collision/src/query/ray/query_kinds.h"
#include "collision/src/query/ray/ray_traversal.h"

namespace kouten::detail {

/// Takes a valid ray into an object's coordinates, and ends it at `max_distance`. The fields are
/// written one by one, as copying a half-written ray whole would stall the processor.
inline void toObjectSpace(const Ray& ray, const ObjectView& object, double max_distance, Ray& world,
                          Ray& local) {
    // No placement can make a moderate direction overflow, and a power of two changes no answer.
    const double speed = largestMagnitude(ray.direction);
    const bool is_moderate = speed > 0x1p-64 && speed < 0x1p64;
    const Vec3 direction = is_moderate ? ray.direction : withUnitExponent(ray.direction);

    world.origin = ray.origin;
    world.direction = direction;
    world.min_distance = ray.min_distance;
    world.max_distance = std::min(ray.max_distance, max_distance);
    local.origin = object.toLocal(ray.origin);
    local.direction = object.directionToLocal(direction);
    copySource(ray, object.index, local);
}

/// Runs a ray query on a collider, a scene or a world. One thread uses one caster, which keeps its
/// buffers from call to call.
template <typename Query>
class Caster {
public:
    using Result = typename Query::Result;

    /// `common_origin` promises that the rays of each call differ in nothing but their directions.
    Caster(TargetView target, const QueryOptions& options, bool common_origin = false)
        : collider_(Access::loneModelOf(target)),
          scene_(collider_ == nullptr ? SceneView(target, options.mask) : SceneView()),
          options_(options),
          common_origin_(common_origin) {}

    /// Takes at most kMaxKernelRays rays.
    void cast(std::span<const Ray> rays, ResultSlots<Result> results) {
        if (collider_ != nullptr) {
            castAtObject({*collider_}, rays, results);
        } else if (scene_.entries().size() == 1 && scene_.sees(0) && scene_.convex(0) == nullptr) {
            castAtObject(scene_.collider(0), rays, results);
        } else {
            for (std::size_t first = 0; first < rays.size(); first += kRaysPerWave) {
                const std::size_t count = std::min(kRaysPerWave, rays.size() - first);
                castWave(rays.subspan(first, count), results.from(first));
            }
        }
    }

    /// One ray, without any buffer.
    Result cast(const Ray& ray) const {
        if (collider_ != nullptr) {
            return Query::castAtModel(contextOf(*collider_), LocalRay{&ray, &ray});
        }

        RayTraversal traversal;
        startTraversal(traversal, ray);
        Result so_far{};
        for (Link leaf = nextCollider(traversal, ray, so_far); leaf.isLeaf();
             leaf = nextCollider(traversal, ray, so_far)) {
            const ObjectView object = scene_.collider(leaf.index());
            Ray world;
            Ray local;
            toObjectSpace(ray, object, Query::maxDistance(so_far), world, local);
            Result result = Query::castAtModel(contextOf(object.model), LocalRay{&local, &world});
            Query::finish(object, result);
            Query::merge(so_far, result);
        }
        return so_far;
    }

private:
    /// Each ray of a wave holds a paused traversal of the scene's BVH.
    static constexpr std::size_t kRaysPerWave = 4 * kPacketSize;

    /// A ray of the wave, and the object that it is to be cast at next.
    struct Visit {
        /// From the top: some bits of the model's address, the object and the ray. That sorts the
        /// copies of a model together, and where two models share those bits only speed is lost.
        std::uint64_t order;

        static Visit of(const ObjectView& object, std::size_t ray) {
            const std::uint64_t model = std::bit_cast<std::uintptr_t>(&object.model) / kCacheLine;
            return {(model * (Link::kMaxIndex + 1) + object.index) * kRaysPerWave + ray};
        }

        std::uint32_t object() const { return order / kRaysPerWave % (Link::kMaxIndex + 1); }

        std::size_t ray() const { return order % kRaysPerWave; }
    };

    CastContext contextOf(const ColliderData& model) const {
        return {model, options_.cull_back_faces};
    }

    void startTraversal(RayTraversal& traversal, const Ray& ray) const {
        traversal.start(scene_.bvh(), ray);
        traversal.keepTo(scene_.mask());
    }

    /// The leaf of the next collider along a ray that could change its result, or the end link.
    /// Convex objects gain nothing from a batch, so they are answered on the way.
    Link nextCollider(RayTraversal& traversal, const Ray& ray, Result& so_far) const {
        while (Query::maxDistance(so_far) >= 0) {
            traversal.shortenTo(Query::maxDistance(so_far));
            const Link leaf = traversal.nextLeaf();
            if (!leaf.isLeaf()) {
                break;
            }
            if (!scene_.sees(leaf.index())) {
                continue;
            }
            const Shape* convex = scene_.convex(leaf.index());
            if (convex == nullptr) {
                return leaf;
            }
            const ConvexCast cast{*convex, leaf.index(), options_.cull_back_faces};
            Query::merge(so_far, Query::castAtConvex(cast, ray));
        }
        return Link::end();
    }

    /// Room for this many rays in object space.
    LocalRays objectSpaceRays(std::size_t count, bool common_origin) {
        world_rays_.resize(std::max(world_rays_.size(), count));
        local_rays_.resize(world_rays_.size());
        return LocalRays{local_rays_, world_rays_, common_origin}.slice(0, count);
    }

    void castAtObject(const ObjectView& object, std::span<const Ray> rays,
                      ResultSlots<Result> results) {
        if (object.placement == nullptr) {
            Query::castAtModel(contextOf(object.model), {rays, rays, common_origin_}, results);
            return;
        }

        const LocalRays transformed = objectSpaceRays(rays.size(), common_origin_);
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            checkRay(rays[ray]);
            toObjectSpace(rays[ray], object, kInfinity, world_rays_[ray], local_rays_[ray]);
        }
        Query::castAtModel(contextOf(object.model), transformed, results);
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            Query::finish(object, results[ray]);
        }
    }

    /// In each round every ray names its next object, and each model takes its rays as one batch.
    void castWave(std::span<const Ray> rays, ResultSlots<Result> results) {
        traversals_.resize(std::max(traversals_.size(), rays.size()));
        visits_.resize(rays.size());
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            startTraversal(traversals_[ray], rays[ray]);
            Query::clear(results[ray]);
            visits_[ray].order = ray;
        }

        while (planVisits(rays, results)) {
            for (auto first = visits_.begin(); first != visits_.end();) {
                const auto end = std::find_if(first, visits_.end(), [&](const Visit& visit) {
                    return !shareBatch(visit.object(), first->object());
                });
                visitModel({first, end}, rays, results);
                first = end;
            }
        }
    }

    /// Moves each ray on to its next collider. Returns false if none has one.
    bool planVisits(std::span<const Ray> rays, ResultSlots<Result> results) {
        std::size_t count = 0;
        for (const Visit& visit : visits_) {
            const std::size_t ray = visit.ray();
            const Link leaf = nextCollider(traversals_[ray], rays[ray], results[ray]);
            if (leaf.isLeaf()) {
                visits_[count++] = Visit::of(scene_.collider(leaf.index()), ray);
            }
        }
        visits_.resize(count);

        const auto in_order = [](const Visit& a, const Visit& b) { return a.order < b.order; };
        if (!std::is_sorted(visits_.begin(), visits_.end(), in_order)) {
            std::sort(visits_.begin(), visits_.end(), in_order);
        }
        return count > 0;
    }

    /// Copies of a model share a batch, unless that would break up a camera's packets.
    bool shareBatch(std::uint32_t a, std::uint32_t b) const {
        return a == b ||
               (!common_origin_ && scene_.entries()[a].model == scene_.entries()[b].model);
    }

    void visitModel(std::span<const Visit> visits, std::span<const Ray> rays,
                    ResultSlots<Result> results) {
        const LocalRays transformed = objectSpaceRays(visits.size(), false);
        for (std::size_t i = 0; i < visits.size(); ++i) {
            const std::size_t ray = visits[i].ray();
            toObjectSpace(rays[ray], scene_.collider(visits[i].object()),
                          Query::maxDistance(results[ray]), world_rays_[i], local_rays_[i]);
        }

        model_results_.resize(std::max(model_results_.size(), visits.size()));
        Query::castAtModel(contextOf(scene_.collider(visits[0].object()).model), transformed,
                           {model_results_.data()});
        for (std::size_t i = 0; i < visits.size(); ++i) {
            Query::finish(scene_.collider(visits[i].object()), model_results_[i]);
        }
        for (std::size_t i = 0; i < visits.size(); ++i) {
            Query::merge(results[visits[i].ray()], model_results_[i]);
        }
    }

    const ColliderData* collider_;
    SceneView scene_;
    QueryOptions options_;
    bool common_origin_;

    std::vector<RayTraversal> traversals_;
    std::vector<Visit> visits_;
    std::vector<Ray> world_rays_;
    std::vector<Ray> local_rays_;
    std::vector<Result> model_results_;
};

}  // namespace kouten::detail
