// The surface of each kind of shape, as triangles.

#include <kouten/collision/shape.h>

#include <cmath>
#include <numbers>
#include <utility>

#include <kouten/core/error.h>

#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/shape_check.h"
#include "collision/src/shapes/spread.h"

namespace kouten {
namespace {

constexpr int kFewestMeshSides = 3;
constexpr int kMaxMeshSides = 4096;

/// Joins two poles and the rings between them, which are all of the mesh's positions, in order.
void joinRings(ShapeMesh& mesh, std::uint32_t sides) {
    const auto last_pole = static_cast<std::uint32_t>(mesh.positions.size() - 1);
    const std::uint32_t last_ring = last_pole - sides;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t next = (side + 1) % sides;
        mesh.triangles.push_back({0, 1 + next, 1 + side});
        for (std::uint32_t ring = 1; ring < last_ring; ring += sides) {
            mesh.triangles.push_back({ring + side, ring + next, ring + sides + next});
            mesh.triangles.push_back({ring + side, ring + sides + next, ring + sides + side});
        }
        mesh.triangles.push_back({last_pole, last_ring + side, last_ring + next});
    }
}

ShapeMesh meshOfKind(const Capsule& capsule, int sides) {
    const bool is_ball = capsule.from == capsule.to;
    const Mat3 frame =
        detail::frameAlong(is_ball ? Vec3(0, 1, 0) : unitVector(capsule.to - capsule.from)) *
        capsule.radius;
    const int rings_in_cap = (sides + 3) / 4;

    ShapeMesh mesh;
    const auto add_ring = [&](const Vec3& center, int steps_from_equator) {
        const double latitude = std::numbers::pi / 2 * steps_from_equator / rings_in_cap;
        for (int side = 0; side < sides; ++side) {
            const double longitude = 2 * std::numbers::pi * side / sides;
            const Vec2 across = std::cos(latitude) * Vec2(std::cos(longitude), std::sin(longitude));
            mesh.positions.push_back(center + frame * Vec3(std::sin(latitude), across));
        }
    };

    mesh.positions.push_back(capsule.from - frame[0]);
    for (int step = 1 - rings_in_cap; step <= 0; ++step) {
        add_ring(capsule.from, step);
    }
    for (int step = is_ball ? 1 : 0; step < rings_in_cap; ++step) {
        add_ring(capsule.to, step);
    }
    mesh.positions.push_back(capsule.to + frame[0]);
    joinRings(mesh, sides);
    return mesh;
}

ShapeMesh meshOfKind(const Sphere& sphere, int sides) {
    return meshOfKind(Capsule{sphere.center, sphere.center, sphere.radius}, sides);
}

ShapeMesh meshOfKind(const Obb& box, int /*sides*/) {
    // Bit i of a corner's number says which way it lies along axis i. A box is the same box with
    // its axes reversed, which makes left-handed ones right-handed.
    const Mat3 axes = glm::determinant(box.axes) < 0 ? -box.axes : box.axes;
    ShapeMesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 signs = 2.0 * Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 1.0;
        mesh.positions.push_back(box.center + axes * (signs * box.half_extents));
    }
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        const std::uint32_t out = 1U << axis;
        const std::uint32_t right = 1U << (axis + 1) % 3;
        const std::uint32_t up = 1U << (axis + 2) % 3;
        mesh.triangles.push_back({0, up, right + up});
        mesh.triangles.push_back({0, right + up, right});
        mesh.triangles.push_back({out, out + right, out + right + up});
        mesh.triangles.push_back({out, out + right + up, out + up});
    }
    return mesh;
}

ShapeMesh meshOfKind(const Triangle& triangle, int /*sides*/) {
    return {{triangle.begin(), triangle.end()}, {{0, 1, 2}}};
}

ShapeMesh meshOfKind(const Placed<Hull>& hull, int /*sides*/) {
    ShapeMesh mesh;
    for (const Vec3& vertex : hull.model.vertices()) {
        mesh.positions.push_back(hull.placement.pointToWorld(vertex));
    }
    const bool mirrors = hull.placement.mirrors();
    for (const auto& [a, b, c] : hull.model.triangles()) {
        mesh.triangles.push_back({a, mirrors ? c : b, mirrors ? b : c});
    }
    return mesh;
}

ShapeMesh meshOfKind(const Placed<Collider>& collider, int /*sides*/) {
    ShapeMesh mesh;
    for (const Triangle& triangle : collider.model.triangles()) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const Triangle corners = detail::placedCorners(triangle, collider.placement);
        mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    return mesh;
}

}  // namespace

ShapeMesh toMesh(const Shape& shape, int sides) {
    detail::checkShape(shape);
    if (sides < kFewestMeshSides || sides > kMaxMeshSides) {
        throw Error("a round shape's mesh needs from 3 to 4096 sides");
    }
    return std::visit([&](const auto& kind) { return meshOfKind(kind, sides); }, shape);
}

}  // namespace kouten
