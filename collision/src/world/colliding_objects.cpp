#include <kouten/collision/colliding_objects.h>

#include <algorithm>

#include <kouten/collision/relate.h>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

bool collidesWithEntry(const Shape& shape, const detail::SceneEntry& entry) {
    if (entry.convex != nullptr) {
        return collides(shape, *entry.convex);
    }
    const Placement placement = entry.placement != nullptr ? *entry.placement : Placement();
    return collides(shape, Placed<Collider>(*entry.collider, placement));
}

}  // namespace

std::vector<std::uint32_t> getCollidingObjects(TargetView target, const Shape& shape,
                                               const QueryOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkShape(shape);
    std::vector<std::uint32_t> objects;
    if (const Collider* collider = detail::Access::loneColliderOf(target)) {
        if (collides(shape, Placed<Collider>(*collider))) {
            objects.push_back(0);
        }
        return objects;
    }

    const detail::SceneView scene(target, options.mask);
    visitLeavesInBox(scene.bvh(), detail::touchBox(shape), options.mask, [&](detail::Link leaf) {
        if (scene.sees(leaf.index()) && collidesWithEntry(shape, scene.entries()[leaf.index()])) {
            objects.push_back(leaf.index());
        }
    });
    std::ranges::sort(objects);
    return objects;
}

}  // namespace kouten
