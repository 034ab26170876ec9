#include "collision/src/query/pair/mesh/placed_mesh.h"

#include <algorithm>
#include <array>

#include "collision/src/query/point/point_traversal.h"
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

/// Lower bounds on the squared world distance from a point to the boxes of a BVH, of both kinds.
class BoxDistanceBound : public PointDistanceBound {
public:
    BoxDistanceBound(const PlacedMesh& mesh, const Vec3& local, const Vec3& stretch)
        : PointDistanceBound(mesh.model().bvh.frame, local, stretch, 2 * mesh.roundTripError()),
          bvh_(mesh.model().bvh),
          point_(bvh_.frame.toBvh(local)),
          weight_(kAxesShrink * std::min({stretch.x, stretch.y, stretch.z}) / bvh_.frame.scale) {}

    double boundOf(double distance) const {
        return distance == kStopTraversal ? -1 : PointDistanceBound::boundOf(distance);
    }

    Distances toChildren(const Node& node) const {
        Distances squares = PointDistanceBound::toChildren(node);
        if (const OrientedBoxes* oriented = bvh_.orientedBoxesOf(node)) {
            const Vec3 point = point_ * Mat3(oriented->axes);
            for (std::size_t slot = 0; slot < kWidth; ++slot) {
                const auto [low, high] = oriented->boxOfChild(slot);
                const Vec3 gaps = glm::max(glm::max(low - point, point - high), 0.0);
                squares[slot] = std::max(squares[slot], lengthSquared(gaps * weight_));
            }
        }
        return squares;
    }

private:
    /// Axes that are rounded to float lengthen a vector by at most sqrt(3) roundings.
    static constexpr double kAxesShrink = 1 - 2.0 * kFloatRoundoff;

    const Bvh& bvh_;
    Vec3 point_;
    double weight_;
};

/// A triangle within `reach` of a point that passes a test, if there is one.
template <typename Test>
std::optional<Triangle> findTriangleAt(const PlacedMesh& mesh, const Vec3& point, double reach,
                                       const Test& test) {
    const Bvh& bvh = mesh.model().bvh;
    const BoxDistanceBound bound(mesh, mesh.placement().pointToLocal(point),
                                 leastStretch(mesh.placement().linear()));
    std::optional<Triangle> found;
    double max_distance = reach;
    visitLeavesNear(bvh, bound, max_distance, [&](Link link) {
        const Leaf& leaf = bvh.leaf(link);
        const PointDistanceBound::Distances squares = bound.toTriangles(leaf);
        for (std::size_t lane = 0; lane < leaf.filledTriangles().size() && !found; ++lane) {
            if (squares[lane] <= bound.boundOf(reach)) {
                const Triangle triangle = mesh.triangle(leaf.triangles[lane]);
                if (test(triangle) && nearestOnTriangle(triangle, point).distance <= reach) {
                    found = triangle;
                    max_distance = kStopTraversal;
                }
            }
        }
    });
    return found;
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
    std::optional<Triangle> near;
    return enclosesDeeply(point, depth, near);
}

bool PlacedMesh::enclosesDeeply(const Vec3& point, double depth,
                                std::optional<Triangle>& near) const {
    const Vec3 local = placement_.pointToLocal(point);
    if (model_.is_hollow || !contains(model_.bounds, local)) {
        return false;
    }

    // The surface is looked for first, since a ray that starts on it needs exact arithmetic.
    if (depth > 0) {
        if (!near || nearestOnTriangle(*near, point).distance > depth) {
            near = findTriangleAt(*this, point, depth, [](const Triangle&) { return true; });
        }
        if (near) {
            return false;
        }
    }
    return isInSolid(model_, local);
}

bool PlacedMesh::risesFrom(const Vec3& point, const Vec3& direction, double tolerance) const {
    // A gentler rise, in radians, may come from the error of a contact's normal alone.
    constexpr double kMinSlope = 1e-6;

    const auto rises = [&](const Triangle& triangle) {
        return std::ranges::any_of(triangle, [&](const Vec3& corner) {
            return glm::dot(corner - point, direction) >
                   2 * tolerance + kMinSlope * glm::distance(corner, point);
        });
    };
    return findTriangleAt(*this, point, tolerance, rises).has_value();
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
