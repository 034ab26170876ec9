#pragma once

// The three ray queries. Each has the same members:
//   castAtModel   casts one ray, or up to kMaxKernelRays, at a model in its own coordinates;
//   finish        makes that the result for a placed object;
//   castAtConvex  casts one ray at a convex object of a world;
//   castAtScene   casts a batch at a scene, if kInterleavesScenes;
//   merge         folds an object's result into the one that a scene has so far;
//   maxDistance   is the distance beyond which no object can change that; negative if none can.

#include <optional>
#include <tuple>
#include <vector>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

inline bool isNearer(const Hit& a, const Hit& b) {
    return std::tie(a.distance, a.object) < std::tie(b.distance, b.object);
}

inline void placeHit(const ObjectView& object, Hit& hit) {
    hit.object = object.index;
    hit.normal = object.normalToWorld(hit.normal);
}

struct ConvexCast {
    const Shape& shape;
    std::uint32_t object;
    bool cull_back_faces;
};

struct NearestHitQuery {
    using Result = std::optional<Hit>;

    static constexpr bool kInterleavesScenes = true;

    static void castAtScene(const SceneCast& cast, std::span<const Ray> rays,
                            std::span<Result> results) {
        findNearestInScene(cast, rays, results);
    }

    static Result castAtModel(const CastContext& context, const LocalRay& ray) {
        return castNearest(context, ray);
    }

    static void castAtModel(const CastContext& context, const LocalRays& rays,
                            std::span<Result> results) {
        findNearest(context, rays, results);
    }

    static void finish(const ObjectView& object, Result& result) {
        if (result) {
            placeHit(object, *result);
        }
    }

    static Result castAtConvex(const ConvexCast& cast, const Ray& ray);

    static void merge(Result& so_far, const Result& result) {
        if (result && (!so_far || isNearer(*result, *so_far))) {
            so_far = result;
        }
    }

    static double maxDistance(const Result& so_far) {
        if (so_far) {
            return so_far->distance;
        }
        return kInfinity;
    }
};

struct AnyHitQuery {
    using Result = std::uint8_t;

    static constexpr bool kInterleavesScenes = true;

    static void castAtScene(const SceneCast& cast, std::span<const Ray> rays,
                            std::span<Result> results) {
        findAnyInScene(cast, rays, results);
    }

    static Result castAtModel(const CastContext& context, const LocalRay& ray);
    static void castAtModel(const CastContext& context, const LocalRays& rays,
                            std::span<Result> results);

    static void finish(const ObjectView& /*object*/, Result& /*result*/) {}

    static Result castAtConvex(const ConvexCast& cast, const Ray& ray);

    static void merge(Result& so_far, Result result) { so_far |= result; }

    static double maxDistance(Result so_far) { return so_far != 0 ? -1 : kInfinity; }
};

struct AllHitsQuery {
    using Result = std::vector<Hit>;

    static constexpr bool kInterleavesScenes = false;

    static Result castAtModel(const CastContext& context, const LocalRay& ray);
    static void castAtModel(const CastContext& context, const LocalRays& rays,
                            std::span<Result> results);
    static void finish(const ObjectView& object, Result& result);

    static Result castAtConvex(const ConvexCast& cast, const Ray& ray);

    static void merge(Result& so_far, const Result& result);

    static double maxDistance(const Result& /*so_far*/) { return kInfinity; }
};

}  // namespace kouten::detail
