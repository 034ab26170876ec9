#include <kouten/collision/point_queries.h>

#include <cmath>
#include <tuple>

#include "collision/src/base/batch.h"
#include "collision/src/query/point/kernels.h"
#include "collision/src/query/point/point_traversal.h"
#include "collision/src/query/solid/solid.h"
#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/morton_order.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/point_check.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {
namespace {

using detail::ObjectView;
using detail::PointDistanceBound;

constexpr std::size_t kPointsPerTask = 256;

/// A batch is put in Morton order this many points at a time.
constexpr std::size_t kPointsPerSort = 1 << 17;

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
    checkValidPoint(point, "a query point");
    if (const auto* mesh = std::get_if<Placed<Collider>>(&shape)) {
        collector.collect(ObjectView{detail::Access::dataOf(mesh->model), &mesh->placement});
    } else {
        collector.collect(shape, 0);
    }
}

/// Empty where float would be a poor filter: for a distant point, or a placement that stretches
/// some directions more than others.
std::optional<detail::FilterPoint> filterPointOf(const ObjectView& object, const Vec3& point,
                                                 double max_distance) {
    constexpr double kMaxSpread = 1.01;

    const detail::BvhFrame& frame = object.model.bvh.frame;
    detail::FilterPoint filter{frame.toBvh(object.toLocal(point)), max_distance * frame.scale};
    if (object.placement != nullptr) {
        // Gershgorin's discs hold the squares of the singular values.
        const Mat3 gram = glm::transpose(object.placement->linear()) * object.placement->linear();
        const Vec3 diagonal(gram[0][0], gram[1][1], gram[2][2]);
        const double skew = std::abs(gram[0][1]) + std::abs(gram[1][2]) + std::abs(gram[2][0]);
        const double least = std::sqrt(std::min({diagonal.x, diagonal.y, diagonal.z}) - skew);
        filter.spread = std::sqrt(largestMagnitude(diagonal) + skew) / least;
        filter.slack = 2 * object.placementError() / least * frame.scale;
        filter.max_distance = filter.max_distance / least + filter.slack;
    }
    const bool is_near = largestMagnitude(filter.point) <= detail::FilterPoint::kMaxCoordinate;
    return is_near && filter.spread <= kMaxSpread ? std::optional(filter) : std::nullopt;
}

class ClosestPointCollector {
public:
    /// kNoObject loses every tie, so a point at the greatest distance is still found.
    ClosestPointCollector(const Vec3& point, double max_distance)
        : point_(point), closest_{.distance = max_distance, .object = kNoObject} {}

    const double& distance() const { return closest_.distance; }

    void collect(const ObjectView& object) {
        if (const auto filter = filterPointOf(object, point_, closest_.distance)) {
            visitClosestCandidates(object.model, *filter,
                                   [&](std::uint32_t triangle) { offer(object, triangle); });
        } else {
            traverseInDouble(object);
        }
        if (closest_.object == object.index) {
            closest_.normal =
                object.normalToWorld(unitNormal(object.model.triangles[closest_.triangle]));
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
        return closest_.object != kNoObject ? std::optional(closest_) : std::nullopt;
    }

private:
    void traverseInDouble(const ObjectView& object) {
        const detail::Bvh& bvh = object.model.bvh;
        const Vec3 stretch = object.placement != nullptr
                                 ? detail::leastStretch(object.placement->linear())
                                 : Vec3(1);
        const PointDistanceBound distance_bound(bvh.frame, object.toLocal(point_), stretch,
                                                object.placementError());
        visitLeavesNear(bvh, distance_bound, closest_.distance, [&](detail::Link link) {
            const detail::Leaf& leaf = bvh.leaf(link);
            const PointDistanceBound::Distances bounds = distance_bound.toTriangles(leaf);
            for (std::size_t lane = 0; lane < leaf.filledTriangles().size(); ++lane) {
                const auto triangle = static_cast<std::uint32_t>(leaf.triangles[lane]);
                if (bounds[lane] <= distance_bound.boundOf(closest_.distance) &&
                    !detail::isSurelyBeyond(object.placedTriangle(triangle), point_,
                                            closest_.distance)) {
                    offer(object, triangle);
                }
            }
        });
    }

    void offer(const ObjectView& object, std::uint32_t triangle) {
        const auto nearest = detail::nearestOnTriangle(object.placedTriangle(triangle), point_);
        if (std::tie(nearest.distance, object.index, triangle) <
            std::tie(closest_.distance, closest_.object, closest_.triangle)) {
            closest_ = {nearest.distance, nearest.point + 0.0, Vec3(0), object.index, triangle};
        }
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

/// Answers a run of queries, each of which is likely to be near the one before.
class PointQueries {
public:
    PointQueries(TargetView target, const QueryOptions& options)
        : target_(target), options_(options) {
        if (!(options.max_closest_distance >= 0)) {
            throw Error("the greatest distance to a closest point must not be negative");
        }
    }

    std::optional<ClosestPoint> closestTo(const Vec3& point) {
        // The last result is a point of the surface, which bounds this one but for rounding. A
        // bound that proves too low finds nothing, so it never changes the result.
        constexpr double kRoundedUp = 1 + 0x1p-20;
        const double limit = options_.max_closest_distance;
        const double bound = last_ ? kRoundedUp * glm::distance(point, last_->point) : limit;
        last_ = bound < limit ? closestWithin(point, bound) : std::nullopt;
        if (!last_) {
            last_ = closestWithin(point, limit);
        }
        return last_;
    }

    double signedDistanceTo(const Vec3& point) {
        const double distance =
            closestTo(point).value_or(ClosestPoint{.distance = kInfinity}).distance;
        return distance > 0 && isInside(point) ? -distance : distance;
    }

    bool isInside(const Vec3& point) const {
        InsideCollector collector{point};
        visitObjectsNear(target_, point, options_.mask, 0.0, collector);
        return collector.is_inside;
    }

private:
    std::optional<ClosestPoint> closestWithin(const Vec3& point, double max_distance) const {
        ClosestPointCollector collector(point, max_distance);
        visitObjectsNear(target_, point, options_.mask, collector.distance(), collector);
        return collector.result();
    }

    TargetView target_;
    const QueryOptions& options_;
    std::optional<ClosestPoint> last_;
};

template <typename Query>
auto queryOne(TargetView target, const Vec3& point, const QueryOptions& options, Query query) {
    const DefaultFloatMode float_mode;
    checkValidPoint(point, "a query point");
    return (PointQueries(target, options).*query)(point);
}

/// Neighbours in Morton order find the same part of the BVH in the cache.
template <typename Result, typename Query>
void queryEach(TargetView target, std::span<const Vec3> points, std::span<Result> results,
               const QueryOptions& options, Query query) {
    detail::checkBatchSize("points", points.size(), results.size());
    forEachBlock(points.size(), kPointsPerSort, options.threads, [&](auto first, auto last) {
        const std::span part = points.subspan(first, last - first);
        if (const auto bad = std::ranges::find_if_not(part, isValidPoint); bad != part.end()) {
            refusePoint(fmt::format("point {}: it", first + (bad - part.begin())));
        }

        const std::vector<std::uint32_t> order = detail::mortonOrder(part);
        forEachBlock(part.size(), kPointsPerTask, options.threads, [&](auto begin, auto end) {
            PointQueries queries(target, options);
            for (std::size_t rank = begin; rank < end; ++rank) {
                const std::uint32_t ahead = order[std::min(rank + 2, end - 1)];
                detail::prefetch(part[ahead]);
                detail::prefetch(results[first + ahead]);
                results[first + order[rank]] = (queries.*query)(part[order[rank]]);
            }
        });
    });
}

}  // namespace

std::optional<ClosestPoint> getClosestPoint(TargetView target, const Vec3& point,
                                            const QueryOptions& options) {
    return queryOne(target, point, options, &PointQueries::closestTo);
}

bool isInside(TargetView target, const Vec3& point, const QueryOptions& options) {
    return queryOne(target, point, options, &PointQueries::isInside);
}

double getSignedDistance(TargetView target, const Vec3& point, const QueryOptions& options) {
    return queryOne(target, point, options, &PointQueries::signedDistanceTo);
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
    queryEach(target, points, closest, options, &PointQueries::closestTo);
}

void isInside(TargetView target, std::span<const Vec3> points, std::span<std::uint8_t> answers,
              const QueryOptions& options) {
    queryEach(target, points, answers, options, &PointQueries::isInside);
}

void getSignedDistance(TargetView target, std::span<const Vec3> points, std::span<double> distances,
                       const QueryOptions& options) {
    queryEach(target, points, distances, options, &PointQueries::signedDistanceTo);
}

}  // namespace kouten
