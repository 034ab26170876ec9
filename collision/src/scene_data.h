#pragma once

#include <cstdint>
#include <vector>

#include <kouten/collision/scene.h>

#include "collision/src/collider_data.h"

namespace kouten::detail {

struct SceneData {
    std::vector<SceneObject> objects;
    Aabb bounds;

    /// For each object, its place in an order that keeps the copies of a model together.
    std::vector<std::uint32_t> ranks;

    /// For each object, whether its placement does anything.
    std::vector<bool> is_placed;

    /// Its leaves are the objects.
    Tree tree;
};

/// An object as the queries see it. A lone collider is object 0, without a placement.
struct ObjectView {
    const ColliderData& model;

    /// Null if the model's own coordinates are the world's.
    const Placement* placement = nullptr;

    std::uint32_t index = 0;

    Vec3 toLocal(const Vec3& point) const {
        return placement != nullptr ? placement->pointToLocal(point) : point;
    }

    Vec3 directionToLocal(const Vec3& direction) const {
        return placement != nullptr ? placement->directionToLocal(direction) : direction;
    }

    /// The corners in world space. In a mirrored object they run clockwise.
    Triangle placedTriangle(std::size_t triangle) const {
        const Triangle& corners = model.triangles[triangle];
        if (placement == nullptr) {
            return corners;
        }
        return {placement->pointToWorld(corners[0]), placement->pointToWorld(corners[1]),
                placement->pointToWorld(corners[2])};
    }

    Vec3 normalToWorld(const Vec3& normal) const {
        const bool turns = placement != nullptr && placement->linear() != Mat3(1);
        return turns ? placement->normalToWorld(normal) : normal;
    }

    /// A bound on how far rounding moves a point of the model on its way to the world or back.
    double placementError() const;
};

inline ObjectView viewOf(const SceneData& scene, std::uint32_t index) {
    const SceneObject& object = scene.objects[index];
    return {object.collider.data(), scene.is_placed[index] ? &object.placement : nullptr, index};
}

inline bool isSeen(const SceneData& scene, std::uint32_t index, std::uint32_t mask) {
    return (scene.objects[index].group & mask) != 0;
}

}  // namespace kouten::detail
