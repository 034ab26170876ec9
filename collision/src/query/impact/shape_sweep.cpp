#include "collision/src/query/impact/shape_sweep.h"

#include <tuple>
#include <vector>

#include "collision/src/query/impact/pair_impact.h"
#include "collision/src/query/ray/ray_traversal.h"
#include "collision/src/scene/object_shapes.h"
#include "collision/src/shapes/shape_center.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {
namespace {

struct ObjectImpact {
    PairImpact impact;
    std::uint32_t object;
};

/// Calls `find(object, end)` for each object that the shape may touch, and keeps the earliest.
template <typename Find>
std::optional<ObjectImpact> earliestOfObjects(TargetView target, std::uint32_t mask,
                                              const MovingShape& swept, const Find& find) {
    std::optional<ObjectImpact> first;
    const auto end = [&] { return first ? first->impact.arrival : 1; };
    const auto visit = [&](std::uint32_t object) {
        const Shape shape = shapeOfObject(target, object);
        const std::optional<PairImpact> impact = find(MovingShape(shape, {}), end());
        if (impact && (!first || std::tie(impact->arrival, object) <
                                     std::tie(first->impact.arrival, first->object))) {
            first = {*impact, object};
        }
    };
    if (Access::loneColliderOf(target) != nullptr) {
        visit(0);
        return first;
    }

    const Aabb box = touchBox(swept.shape);
    const Vec3& velocity = swept.motion.velocity;
    const double length = glm::length(velocity);
    const double blur = swept.motion.swingOf(box) + 1024 * kRoundoff * length;
    const SceneView scene(target, mask);
    RayTraversal traversal;
    traversal.start(scene.bvh(), {centerOf(box), length > 0 ? velocity : Vec3(1, 0, 0), 0, length},
                    (box.max - box.min) / 2.0 + blur);
    traversal.keepTo(mask);
    for (Link leaf = traversal.nextLeaf(); leaf.isLeaf(); leaf = traversal.nextLeaf()) {
        if (scene.sees(leaf.index())) {
            visit(leaf.index());
            traversal.shortenTo(end() * length);
        }
    }
    return first;
}

}  // namespace

SweepHit sweepHitOf(const PairImpact& impact, const MovingShape& swept, std::uint32_t object) {
    const Vec3 start = centerOfShape(swept.shape);
    const Vec3 center = swept.motion.at(impact.time).moved(start);
    return {.fraction = impact.time,
            .distance = glm::distance(start, center),
            .center = center,
            .point = impact.point_a,
            .normal = impact.normal,
            .object = object,
            .triangle = impact.triangle_a,
            .converged = impact.converged};
}

}  // namespace detail

std::optional<SweepHit> sweepShape(TargetView target, const Shape& shape, const Motion& motion,
                                   const QueryOptions& options) {
    using detail::MovingShape;

    const DefaultFloatMode float_mode;
    detail::checkShape(shape);
    const Shape start = placed(shape, motion.from);
    detail::checkShape(start);
    const MovingShape swept(start, detail::RigidMotion::of(motion));

    // The contacts of all objects count together, since a floor may be made of several.
    std::vector<detail::SlidingAxis> axes;
    auto first = detail::earliestOfObjects(target, options.mask, swept,
                                           [&](const MovingShape& object, double end) {
                                               auto touch = findFirstTouch(object, swept, end);
                                               if (touch && touch->time == 0) {
                                                   addSlidingAxes(object, swept, axes);
                                               }
                                               return touch;
                                           });
    if (first && first->impact.time == 0) {
        first = detail::earliestOfObjects(target, options.mask, swept,
                                          [&](const MovingShape& object, double end) {
                                              return findFirstBlock(object, swept, end, axes);
                                          });
    }
    return first ? std::optional(detail::sweepHitOf(first->impact, swept, first->object))
                 : std::nullopt;
}

}  // namespace kouten
