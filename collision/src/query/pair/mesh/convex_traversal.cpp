#include "collision/src/query/pair/mesh/convex_traversal.h"

#include <algorithm>
#include <bit>

#include "collision/src/query/point/point_traversal.h"
#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/tolerance.h"

namespace kouten::detail {
namespace {

/// Lower bounds on the squared distance from a convex shape to the boxes and triangles of a BVH.
///
/// The first comes from the box round the shape. What passes that is measured from the plane that
/// touches the shape nearest to it, since the whole shape lies behind that plane.
class ConvexDistanceBound {
public:
    ConvexDistanceBound(const PlacedMesh& mesh, const Shape& convex, const double& max_distance)
        : mesh_(mesh),
          convex_(convex),
          max_distance_(max_distance),
          slack_(mesh.roundTripError() + touchMargin(convex)),
          box_bound_(boxDistanceBound(boundingBox(convex))) {}

    double boundOf(double distance) const {
        return distance == kStopTraversal ? -1 : box_bound_.boundOf(distance);
    }

    PointDistanceBound::Distances toChildren(const Node& node) const {
        PointDistanceBound::Distances squares = box_bound_.toChildren(node);
        const OrientedBoxes* oriented = mesh_.model().bvh.orientedBoxesOf(node);
        for (std::uint32_t slots = node.occupied; slots != 0; slots &= slots - 1) {
            const int slot = std::countr_zero(slots);
            if (squares[slot] <= boundOf(max_distance_)) {
                const double gap = std::max(
                    oriented != nullptr ? gapToOriented(*oriented, slot) : gapToChild(node, slot),
                    0.0);
                squares[slot] = std::max(squares[slot], gap * gap);
            }
        }
        return squares;
    }

    PointDistanceBound::Distances toTriangles(const Leaf& leaf) const {
        return box_bound_.toTriangles(leaf);
    }

    bool isOutOfReach(const Triangle& triangle) const {
        const NearestOnConvex nearest =
            nearestOnConvex(convex_, (triangle[0] + triangle[1] + triangle[2]) / 3.0);
        return std::ranges::all_of(triangle, [&](const Vec3& corner) {
            return glm::dot(corner - nearest.point, nearest.normal) > max_distance_ + slack_;
        });
    }

private:
    PointDistanceBound boxDistanceBound(const Aabb& box) const {
        const Placement& placement = mesh_.placement();
        const Vec3 half = (box.max - box.min) / 2.0;
        Vec3 local_half(0);
        for (int axis = 0; axis < 3; ++axis) {
            local_half += magnitudesOf(placement.directionToLocal(Mat3(1)[axis])) * half[axis];
        }
        return {mesh_.model().bvh.frame, placement.pointToLocal(centerOf(box)),
                leastStretch(placement.linear()), slack_, local_half};
    }

    double gapToChild(const Node& node, int slot) const {
        const BvhFrame& frame = mesh_.model().bvh.frame;
        const Aabb box = node.boxOfChild(slot);
        const Vec3 center = mesh_.placement().pointToWorld(frame.fromBvh(centerOf(box)));
        const Vec3 half = (box.max - box.min) / (2 * frame.scale);

        const NearestOnConvex nearest = nearestOnConvex(convex_, center);
        return nearest.distance -
               glm::dot(magnitudesOf(nearest.normal * mesh_.placement().linear()), half);
    }

    /// Such a box is long, so the plane is found from its point that is nearest to the shape, as
    /// far as one step tells.
    double gapToOriented(const OrientedBoxes& boxes, int slot) const {
        // The axes' transpose is their inverse but for |I - A A^T| <= 2 sqrt(3) roundings of float.
        constexpr double kAxesError = 4 * kFloatRoundoff;

        const BvhFrame& frame = mesh_.model().bvh.frame;
        const Placement& placement = mesh_.placement();
        const Mat3 axes(boxes.axes);
        const auto to_world = [&](const Vec3& point) {
            return placement.pointToWorld(frame.fromBvh(axes * point));
        };
        const Aabb box = boxes.boxOfChild(slot);
        const Vec3 center = to_world(centerOf(box));
        const Vec3 half =
            ((box.max - box.min) / 2.0 + kAxesError * glm::length(reachOf(box))) / frame.scale;

        const Vec3 toward =
            frame.toBvh(placement.pointToLocal(nearestOnConvex(convex_, center).point)) * axes;
        const Vec3 from = to_world(glm::clamp(toward, box.min, box.max));
        const NearestOnConvex nearest = nearestOnConvex(convex_, from);
        return nearest.distance + glm::dot(center - from, nearest.normal) -
               glm::dot(magnitudesOf(nearest.normal * placement.linear() * axes), half);
    }

    const PlacedMesh& mesh_;
    const Shape& convex_;
    const double& max_distance_;
    double slack_;
    PointDistanceBound box_bound_;
};

}  // namespace

void visitTrianglesNear(const PlacedMesh& mesh, const Shape& convex, const double& max_distance,
                        const std::function<void(std::uint32_t triangle)>& visit) {
    const Bvh& bvh = mesh.model().bvh;
    const ConvexDistanceBound distance_bound(mesh, convex, max_distance);
    visitLeavesNear(bvh, distance_bound, max_distance, [&](Link link) {
        const Leaf& leaf = bvh.leaf(link);
        const PointDistanceBound::Distances squares = distance_bound.toTriangles(leaf);
        for (std::size_t lane = 0; lane < kWidth; ++lane) {
            const auto triangle = static_cast<std::uint32_t>(leaf.triangles[lane]);
            if (leaf.triangles[lane] != Leaf::kEmptyLane &&
                squares[lane] <= distance_bound.boundOf(max_distance) &&
                !distance_bound.isOutOfReach(mesh.triangle(triangle))) {
                visit(triangle);
            }
        }
    });
}

}  // namespace kouten::detail
