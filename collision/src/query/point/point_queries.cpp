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

/// Hands `search` each object that may lie within `horizon`, which it may lower.
template <typename Search>
void searchObjectsNear(TargetView target, const Vec3& point, std::uint32_t mask,
                       const double& horizon, Search& search) {
    if (const detail::ColliderData* model = detail::Access::loneModelOf(target)) {
        search.search(ObjectView{*model});
        return;
    }
    const detail::SceneView scene(target, mask);
    const auto visit = [&](detail::Link leaf) {
        if (!scene.sees(leaf.index())) {
            return;
        }
        if (const Shape* convex = scene.convex(leaf.index())) {
            search.search(*convex, leaf.index());
        } else {
            search.search(scene.collider(leaf.index()));
        }
    };
    visitLeavesNear(scene.bvh(), PointDistanceBound(scene.bvh().frame, point), horizon, visit,
                    mask);
}

template <typename Search>
void searchShape(const Shape& shape, const Vec3& point, Search& search) {
    detail::checkShape(shape);
    checkPoint(point);
    if (const auto* mesh = std::get_if<Placed<Collider>>(&shape)) {
        search.search(ObjectView{detail::Access::dataOf(mesh->model), &mesh->placement});
    } else {
        search.search(shape, 0);
    }
}

class ClosestSearch {
public:
    ClosestSearch(const Vec3& point, double max_distance)
        : point_(point), closest_{.distance = max_distance, .object = kNothingFound} {}

    const double& distance() const { return closest_.distance; }

    void search(const ObjectView& object) {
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

    void search(const Shape& convex, std::uint32_t object) {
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

struct InsideSearch {
    Vec3 point;
    bool is_inside = false;

    void search(const ObjectView& object) {
        is_inside = is_inside || detail::isInSolid(object.model, object.toLocal(point));
    }

    void search(const Shape& convex, std::uint32_t /*object*/) {
        is_inside = is_inside || detail::nearestOnConvex(convex, point).distance < 0;
    }
};

template <typename Result, typename Query>
void askEach(TargetView target, std::span<const Vec3> points, std::span<Result> results,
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
    checkPoint(point);
    if (!(options.max_closest_distance >= 0)) {
        throw Error("the greatest distance to a closest point must not be negative");
    }
    ClosestSearch search(point, options.max_closest_distance);
    searchObjectsNear(target, point, options.mask, search.distance(), search);
    return search.result();
}

bool isInside(TargetView target, const Vec3& point, const QueryOptions& options) {
    checkPoint(point);
    InsideSearch search{point};
    searchObjectsNear(target, point, options.mask, 0.0, search);
    return search.is_inside;
}

double getSignedDistance(TargetView target, const Vec3& point, const QueryOptions& options) {
    const std::optional<ClosestPoint> closest = getClosestPoint(target, point, options);
    const double distance = closest.value_or(ClosestPoint{.distance = kInfinity}).distance;
    return distance > 0 && isInside(target, point, options) ? -distance : distance;
}

std::optional<ClosestPoint> getClosestPointOnShape(const Shape& shape, const Vec3& point) {
    ClosestSearch search(point, kInfinity);
    searchShape(shape, point, search);
    return search.result();
}

bool isInsideShape(const Shape& shape, const Vec3& point) {
    InsideSearch search{point};
    searchShape(shape, point, search);
    return search.is_inside;
}

void getClosestPoint(TargetView target, std::span<const Vec3> points,
                     std::span<std::optional<ClosestPoint>> closest, const QueryOptions& options) {
    askEach(target, points, closest, options,
            [](auto&... query) { return getClosestPoint(query...); });
}

void isInside(TargetView target, std::span<const Vec3> points, std::span<std::uint8_t> answers,
              const QueryOptions& options) {
    askEach(target, points, answers, options, [](auto&... query) { return isInside(query...); });
}

void getSignedDistance(TargetView target, std::span<const Vec3> points, std::span<double> distances,
                       const QueryOptions& options) {
    askEach(target, points, distances, options,
            [](auto&... query) { return getSignedDistance(query...); });
}

}  // namespace kouten
