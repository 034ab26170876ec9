#include "collision/src/query/pair/mesh/placed_mesh.h"

#include <algorithm>
#include <array>

#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/query/ray/kernels.h"
#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

std::array<Vec3, 6> orderKeyOf(const PlacedMesh& mesh) {
    const Mat3& linear = mesh.placement().linear();
    const Aabb& bounds = mesh.model().bounds;
    return {
        mesh.placement().translation(), linear[0], linear[1], linear[2], bounds.min, bounds.max};
}

/// Whether any triangle within `reach` of a point passes a test.
template <typename Test>
bool hasTriangleAt(const PlacedMesh& mesh, const Vec3& point, double reach, const Test& test) {
    return findTriangleNear(mesh, Sphere{point, 0}, reach, [&](std::uint32_t index) {
        const Triangle triangle = mesh.triangle(index);
        return test(triangle) && nearestOnTriangle(triangle, point).distance <= reach;
    });
}

}  // namespace

Triangle PlacedMesh::outwardTriangle(std::uint32_t index) const {
    Triangle corners = triangle(index);
    if (outwardSide(index) < 0) {
        std::swap(corners[1], corners[2]);
    }
    return corners;
}

std::optional<PlacedMesh> PlacedMesh::caps() const {
    if (model_.is_hollow) {
        return std::nullopt;
    }
    const std::optional<Collider>& caps = shells().caps;
    return caps ? std::optional(PlacedMesh(Access::dataOf(*caps), placement_)) : std::nullopt;
}

std::optional<MeshHit> PlacedMesh::cast(const Vec3& origin, const Vec3& direction) const {
    const Ray ray{placement_.pointToLocal(origin), placement_.directionToLocal(direction)};
    const std::optional<Hit> hit =
        isValidPoint(ray.origin) ? castNearest({model_, false}, {&ray, &ray}) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }
    return MeshHit{hit->triangle, hit->distance / glm::length(ray.direction)};
}

bool PlacedMesh::encloses(const Vec3& point) const {
    return isInSolid(model_, placement_.pointToLocal(point));
}

bool PlacedMesh::enclosesDeeply(const Vec3& point, double depth) const {
    return encloses(point) && (depth == 0 || !hasTriangleAt(*this, point, depth,
                                                            [](const Triangle&) { return true; }));
}

bool PlacedMesh::risesFrom(const Vec3& point, const Vec3& direction, double tolerance) const {
    // A gentler rise, in radians, may come from the error of a contact's normal alone.
    constexpr double kMinSlope = 1e-6;

    return hasTriangleAt(*this, point, tolerance, [&](const Triangle& triangle) {
        return std::ranges::any_of(triangle, [&](const Vec3& corner) {
            return glm::dot(corner - point, direction) >
                   2 * tolerance + kMinSlope * glm::distance(corner, point);
        });
    });
}

double PlacedMesh::roundTripError() const {
    // A dozen roundings each way and as many in the tests, each magnified by the shear.
    constexpr double kRoundings = 64;

    const Mat3& linear = placement_.linear();
    const double shear = glm::length(linear[0]) / leastStretch(linear).x;
    return kRoundings * kRoundoff * shear * largestPlacedTerm(model_.bounds, placement_);
}

bool PlacedMesh::comesBefore(const PlacedMesh& other) const {
    const auto key = orderKeyOf(*this);
    const auto other_key = orderKeyOf(other);
    if (key != other_key || &model_ == &other.model_) {
        return arePointsBefore(key, other_key);
    }
    return std::ranges::lexicographical_compare(model_.triangles.span(),
                                                other.model_.triangles.span(), arePointsBefore);
}

}  // namespace kouten::detail
