#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <kouten/collision/bounds.h>
#include <kouten/collision/collider.h>
#include <kouten/core/placement.h>

namespace kouten {

/// A collider, put somewhere in the world.
struct SceneObject {
    Collider collider;
    Placement placement = {};

    /// A query sees the object if its mask has a bit in common with this.
    std::uint32_t group = 1;
};

/// Placed colliders under one BVH. It answers the same queries as a collider, and like a collider
/// it never changes, is safe to query from many threads, and is cheap to copy.
class Scene {
public:
    /// Throws Error if a placement takes its model beyond kMaxCoordinate.
    explicit Scene(std::vector<SceneObject> objects);

    // Moving copies too, so that no scene is ever left empty.
    Scene(const Scene&) = default;
    Scene& operator=(const Scene&) = default;

    /// In the order given, which is how results number them.
    std::span<const SceneObject> objects() const;

    /// A box round all objects, or the origin if there are none. It is not tight round rotated
    /// ones.
    const Aabb& bounds() const;

private:
    friend struct detail::Access;

    struct Contents;

    std::shared_ptr<const Contents> contents_;
};

}  // namespace kouten
