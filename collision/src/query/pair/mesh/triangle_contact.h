#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include <kouten/collision/manifold.h>

#include "collision/src/query/pair/mesh/placed_mesh.h"
#include "collision/src/shapes/tolerance.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {

/// Whether a unit vector is a triangle's normal, or the reverse of it.
inline bool isPerpendicularTo(const Triangle& triangle, const Vec3& direction) {
    return lengthSquared(glm::cross(unitNormal(triangle), direction)) <= kTouchShare * kTouchShare;
}

/// A triangle of one mesh, and where it lies against the plane of a triangle of the other.
struct Facet {
    /// If it bounds a solid, they are wound so that the normal points out of it.
    Triangle corners;
    Vec3 normal;
    bool bounds_solid;

    /// How far each corner is in front of the other triangle's plane.
    std::array<double, 3> heights{};

    Facet(const PlacedMesh& mesh, std::uint32_t index)
        : corners(mesh.outwardTriangle(index)),
          normal(unitNormal(corners)),
          bounds_solid(mesh.outwardSide(index) != 0) {}

    double lowest() const { return std::ranges::min(heights); }

    double highest() const { return std::ranges::max(heights); }
};

/// Two triangles that touch or cross.
struct TriangleContact {
    Facet a;
    Facet b;
    Manifold manifold;
    double tolerance;

    TriangleContact(const PlacedMesh& mesh_a, const PlacedMesh& mesh_b, std::uint32_t in_a,
                    std::uint32_t in_b, Manifold pair, double touch_tolerance)
        : a(mesh_a, in_a), b(mesh_b, in_b), manifold(std::move(pair)), tolerance(touch_tolerance) {
        for (int corner = 0; corner < 3; ++corner) {
            a.heights[corner] = glm::dot(a.corners[corner] - manifold.point_b, b.normal);
            b.heights[corner] = glm::dot(b.corners[corner] - manifold.point_a, a.normal);
        }
    }

    /// Whether one lies in the plane of the other.
    bool isFlush() const {
        return std::min(std::max(a.highest(), -a.lowest()), std::max(b.highest(), -b.lowest())) <=
               tolerance;
    }

    /// The mean of the contacts on one of the triangles.
    Vec3 middleOn(Vec3 Contact::*point) const {
        const Vec3& first = manifold.contacts.front().*point;
        Vec3 sum(0);
        for (const Contact& contact : manifold.contacts) {
            sum += contact.*point - first;
        }
        return first + sum / static_cast<double>(manifold.contacts.size());
    }
};

}  // namespace kouten::detail
