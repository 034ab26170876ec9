#pragma once

#include <cstdint>
#include <optional>

#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/shapes/rigid_motion.h"

namespace kouten::detail {

/// A valid shape as it is at time 0, which it only refers to, and how it moves from there.
struct MovingShape {
    MovingShape(const Shape& start, const RigidMotion& own_motion)
        : shape(start), motion(own_motion) {
        if (const auto* collider = std::get_if<Placed<Collider>>(&start)) {
            mesh.emplace(*collider);
        }
    }

    /// A convex piece of it: a triangle of a mesh, which `storage` then holds, or else all of it.
    const Shape& piece(std::uint32_t triangle, Shape& storage) const {
        return mesh ? (storage = mesh->triangle(triangle)) : shape;
    }

    const Shape& shape;
    RigidMotion motion;
    std::optional<PlacedMesh> mesh;
};

}  // namespace kouten::detail
