#pragma once

// The objects of any target, a lone collider included, as shapes.

#include <cstdint>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/scene/scene_data.h"

namespace kouten::detail {

/// In world space.
inline Shape shapeOfObject(TargetView target, std::uint32_t object) {
    if (const Collider* collider = Access::loneColliderOf(target)) {
        return Placed(*collider);
    }
    const SceneEntry& entry = Access::sceneOf(target).entries()[object];
    if (entry.convex != nullptr) {
        return *entry.convex;
    }
    return Placed(*entry.collider, entry.placement != nullptr ? *entry.placement : Placement());
}

/// Calls `visit(object)` for each object that a query sees, and that a shape may touch.
template <typename Visit>
void visitObjectsNear(TargetView target, std::uint32_t mask, const Shape& shape,
                      const Visit& visit) {
    if (Access::loneColliderOf(target) != nullptr) {
        visit(0);
        return;
    }
    const SceneView scene(target, mask);
    visitLeavesInBox(scene.bvh(), touchBox(shape), mask, [&](Link leaf) {
        if (scene.sees(leaf.index())) {
            visit(leaf.index());
        }
    });
}

}  // namespace kouten::detail
