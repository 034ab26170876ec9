#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <kouten/collision/target.h>

#include "collision/src/query/ray/object_space.h"
#include "collision/src/query/ray/query_kinds.h"
#include "collision/src/query/ray/ray_traversal.h"

namespace kouten::detail {

/// Runs a ray query on a collider, a scene or a world. One thread uses one caster, which keeps its
/// buffer from call to call.
template <typename Query>
class Caster {
public:
    using Result = typename Query::Result;

    Caster(TargetView target, const QueryOptions& options)
        : collider_(Access::loneModelOf(target)),
          scene_(collider_ == nullptr ? SceneView(target, options.mask) : SceneView()),
          cull_back_faces_(options.cull_back_faces) {}

    Result cast(const Ray& ray) const {
        if (collider_ != nullptr) {
            return Query::castAtModel({*collider_, cull_back_faces_}, LocalRay{&ray, &ray});
        }
        return castAtScene(ray);
    }

    /// Takes at most kMaxKernelRays rays.
    void cast(std::span<const Ray> rays, std::span<Result> results) {
        if (collider_ != nullptr) {
            Query::castAtModel({*collider_, cull_back_faces_}, {rays, rays}, results);
            return;
        }

        const bool is_batch =
            rays.size() >= kMinInterleavedRays && std::ranges::all_of(rays, hasModerateDirection);
        if (is_batch && scene_.entries().size() == 1 && scene_.sees(0) &&
            scene_.convex(0) == nullptr) {
            castAtObject(scene_.collider(0), rays, results);
            return;
        }
        if constexpr (Query::kInterleavesScenes) {
            if (is_batch) {
                Query::castAtScene({scene_, cull_back_faces_}, rays, results);
                return;
            }
        }
        std::ranges::transform(rays, results.begin(),
                               [&](const Ray& ray) { return castAtScene(ray); });
    }

private:
    Result castAtScene(const Ray& ray) const {
        RayTraversal traversal;
        traversal.start(scene_.bvh(), ray);
        traversal.keepTo(scene_.mask());

        Ray world = withModerateDirection(ray);
        Result so_far{};
        for (Link leaf = traversal.nextLeaf(); leaf.isLeaf(); leaf = traversal.nextLeaf()) {
            if (!scene_.sees(leaf.index())) {
                continue;
            }
            if (const Shape* convex = scene_.convex(leaf.index())) {
                Query::merge(so_far,
                             Query::castAtConvex({*convex, leaf.index(), cull_back_faces_}, ray));
            } else {
                const ObjectView object = scene_.collider(leaf.index());
                Ray local;
                toObjectSpace(world, object, local);
                Result result =
                    Query::castAtModel({object.model, cull_back_faces_}, LocalRay{&local, &world});
                Query::finish(object, result);
                Query::merge(so_far, result);
            }

            const double max_distance = Query::maxDistance(so_far);
            if (max_distance < 0) {
                break;
            }
            world.max_distance = std::min(world.max_distance, max_distance);
            traversal.shortenTo(max_distance);
        }
        return so_far;
    }

    void castAtObject(const ObjectView& object, std::span<const Ray> rays,
                      std::span<Result> results) {
        if (object.placement == nullptr) {
            Query::castAtModel({object.model, cull_back_faces_}, {rays, rays}, results);
            return;
        }

        local_rays_.resize(rays.size());
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            checkRay(rays[ray]);
            toObjectSpace(rays[ray], object, local_rays_[ray]);
        }
        Query::castAtModel({object.model, cull_back_faces_}, {local_rays_, rays}, results);
        for (Result& result : results) {
            Query::finish(object, result);
        }
    }

    const ColliderData* collider_;
    SceneView scene_;
    bool cull_back_faces_;
    std::vector<Ray> local_rays_;
};

}  // namespace kouten::detail
