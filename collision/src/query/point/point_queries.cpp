#include <kouten/collision/point_queries.h>

#include <cmath>
#include <tuple>

#include "collision/src/base/batch.h"
#include "collision/src/query/point/point_traversal.h"
#include "collision/src/query/solid/solid.h"
#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::ObjectView;
using detail::PointDistanceBound;

constexpr std::size_t kPointsPerTask = 256;

void checkPoint(const Vec3& point) {
    if (!isValidPoint(point)) {
        throw Error("a query point must be finite and at most 1e50");
    }
}

/// Hands `collector` each object that may lie within `max_distance`, which it may lower.
template <typename Collector>
void visitObjectsNear(TargetView target, const Vec3& point, std::uint32_t mask,
                      const double& max_distance, Collector& collector) {
    if (const detail::ColliderData* model = detail::Access::loneModelOf(target)) {
        collector.collect(ObjectView{*model});
        return;
    }
    const detail::SceneView scene(target, mask);
    const auto visit = [&](detail::Link leaf) {
        if (!scene.sees(leaf.index())) {
            return;
        }
        if (const Shape* convex = scene.convex(leaf.index())) {
            collector.collect(*convex, leaf.index());
        } else {
            collector.collect(scene.collider(leaf.index()));
        }
    };
    visitLeavesNear(scene.bvh(), PointDistanceBound(scene.bvh().frame, point), max_distance, visit,
                    mask);
}

template <typename Collector>
void visitShape(const Shape& shape, const Vec3& point, Collector& collector) {
    detail::checkShape(shape);
    checkPoint(point);
    if (const auto* mesh = std::get_if<Placed<Collider>>(&shape)) {
        collector.collect(ObjectView{detail::Access::dataOf(mesh->model), &mesh->placement});
    } else {
        collector.collect(shape, 0);
    }
}

class ClosestPointCollector {
public:
    ClosestPointCollector(const Vec3& point, double max_distance)
        : point_(point), closest_{.distance = max_distance, .object = kNothingFound} {}

    const double& distance() const { return closest_.distance; }

    void collect(const ObjectView& object) {
        const detail::Bvh& bvh = object.model.bvh;
        const Vec3 stretch = object.placement != nullptr
                                 ? detail::leastStretch(object.placement->linear())
                                 : Vec3(1);
        const PointDistanceBound distance_bound(bvh.frame, object.toLocal(point_), stretch,
                                                object.placementError());

        std::optional<std::uint32_t> found;
        visitLeavesNear(bvh, distance_bound, closest_.distance, [&](detail::Link link) {
            const detail::Leaf& leaf = bvh.leaf(link);
            const PointDistanceBound::Distances bounds = distance_bound.toTriangles(leaf);
            for (std::size_t lane = 0; lane < detail::kWidth; ++lane) {
                const auto triangle = static_cast<std::uint32_t>(leaf.triangles[lane]);
                if (leaf.triangles[lane] != detail::Leaf::kEmptyLane &&
                    bounds[lane] <= distance_bound.boundOf(closest_.distance) &&
                    improves(object, triangle)) {
                    found = triangle;
                }
            }
        });
        if (found) {
            closest_.normal = object.normalToWorld(unitNormal(object.model.triangles[*found]));
        }
    }

    void collect(const Shape& convex, std::uint32_t object) {
        const detail::NearestOnConvex nearest = detail::nearestOnConvex(convex, point_);
        const double distance = std::abs(nearest.distance);
        if (std::tie(distance, object) < std::tie(closest_.distance, closest_.object)) {
            closest_ = {distance, nearest.point + 0.0, nearest.normal, object, 0};
        }
    }

    std::optional<ClosestPoint> result() const {
        return closest_.object != kNothingFound ? std::optional(closest_) : std::nullopt;
    }

private:
    /// It loses every tie, so a point at the greatest distance is still found.
    static constexpr std::uint32_t kNothingFound = 0xffffffff;

    bool improves(const ObjectView& object, std::uint32_t triangle) {
        const Triangle corners = object.placedTriangle(triangle);
        if (detail::isSurelyBeyond(corners, point_, closest_.distance)) {
            return false;
        }
        const auto nearest = detail::nearestOnTriangle(corners, point_);
        if (std::tie(nearest.distance, object.index, triangle) >=
            std::tie(closest_.distance, closest_.object, closest_.triangle)) {
            return false;
        }
        closest_ = {nearest.distance, nearest.point + 0.0, Vec3(0), object.index, triangle};
        return true;
    }

    Vec3 point_;
    ClosestPoint closest_;
};

struct InsideCollector {
    Vec3 point;
    bool is_inside = false;

    void collect(const ObjectView& object) {
        is_inside = is_inside || detail::isInSolid(object.model, object.toLocal(point));
    }

    void collect(const Shape& convex, std::uint32_t /*object*/) {
        is_inside = is_inside || detail::nearestOnConvex(convex, point).distance < 0;
    }
};

template <typename Result, typename Query>
void queryEach(TargetView target, std::span<const Vec3> points, std::span<Result> results,
               const QueryOptions& options, const Query& query) {
    detail::checkBatchSize("points", points.size(), results.size());
    forEachBlock(points.size(), kPointsPerTask, options.threads, [&](auto begin, auto end) {
        for (std::size_t index = begin; index < end; ++index) {
            if (!isValidPoint(points[index])) {
                throw Error(fmt::format("point {}: it must be finite and at most 1e50", index));
            }
            results[index] = query(target, points[index], options);
        }
    });
}

}  // namespace

std::optional<ClosestPoint> getClosestPoint(TargetView target, const Vec3& point,
                                            const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    checkPoint(point);
    if (!(options.max_closest_distance >= 0)) {
        throw Error("the greatest distance to a closest point must not be negative");
    }
    ClosestPointCollector collector(point, options.max_closest_distance);
    visitObjectsNear(target, point, options.mask, collector.distance(), collector);
    return collector.result();
}

bool isInside(TargetView target, const Vec3& point, const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    checkPoint(point);
    InsideCollector collector{point};
    visitObjectsNear(target, point, options.mask, 0.0, collector);
    return collector.is_inside;
}

double getSignedDistance(TargetView target, const Vec3& point, const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    const std::optional<ClosestPoint> closest = getClosestPoint(target, point, options);
    const double distance = closest.value_or(ClosestPoint{.distance = kInfinity}).distance;
    return distance > 0 && isInside(target, point, options) ? -distance : distance;
}

std::optional<ClosestPoint> getClosestPointOnShape(const Shape& shape, const Vec3& point) {
    const DefaultFloatMode float_mode;
    ClosestPointCollector collector(point, kInfinity);
    visitShape(shape, point, collector);
    return collector.result();
}

bool isInsideShape(const Shape& shape, const Vec3& point) {
    const DefaultFloatMode float_mode;
    InsideCollector collector{point};
    visitShape(shape, point, collector);
    return collector.is_inside;
}

void getClosestPoint(TargetView target, std::span<const Vec3> points,
                     std::span<std::optional<ClosestPoint>> closest, const QueryOptions& options) {
    queryEach(target, points, closest, options,
              [](auto&... query) { return getClosestPoint(query...); });
}

void isInside(TargetView target, std::span<const Vec3> points, std::span<std::uint8_t> answers,
              const QueryOptions& options) {
    queryEach(target, points, answers, options, [](auto&... query) { return isInside(query...); });
}

void getSignedDistance(TargetView target, std::span<const Vec3> points, std::span<double> distances,
                       const QueryOptions& options) {
    queryEach(target, points, distances, options,
              [](auto&... query) { return getSignedDistance(query...); });
}

}  // namespace kouten
