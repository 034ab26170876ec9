#include "collision/src/query/impact/box_hierarchy.h"

#include <bit>

#include "collision/src/shapes/convex/directions.h"
#include "collision/src/shapes/hull_data.h"

namespace kouten::detail {
namespace {

/// Orthonormal axes, the first along one vector and the second toward another. Either may be zero.
Mat3 axesAlong(const Vec3& first, const Vec3& second) {
    const Vec3 x = first == Vec3(0) ? Vec3(1, 0, 0) : convex::directionOf(first);
    Vec3 z = convex::directionOf(convex::accurateCross(x, second));
    z = z == Vec3(0) ? convex::anyPerpendicular(x) : z;
    return {x, glm::cross(z, x), z};
}

/// The box lies along the longest edge.
Obb obbOfTriangle(const Triangle& corners) {
    const std::array edges{corners[1] - corners[0], corners[2] - corners[1],
                           corners[0] - corners[2]};
    const int longest = axesByLength(
        {lengthSquared(edges[0]), lengthSquared(edges[1]), lengthSquared(edges[2])})[0];
    const Mat3 axes = axesAlong(edges[longest], edges[(longest + 1) % 3]);
    const Aabb own = boxOf({Vec3(0), edges[0] * axes, -edges[2] * axes});
    return {corners[0] + axes * centerOf(own), axes, (own.max - own.min) / 2.0};
}

}  // namespace

BoxHierarchy::BoxMap::BoxMap(const Mat3& own_linear, const Vec3& own_origin)
    : linear(own_linear), origin(own_origin), axes(axesAlong(linear[0], linear[1])) {
    for (int axis = 0; axis < 3; ++axis) {
        to_extents[axis] = magnitudesOf(linear[axis] * axes) / 2.0;
    }
}

BoxHierarchy::BoxHierarchy(const MovingShape& shape)
    : shape_(shape), root_{{}, Bvh::root(), 0}, margin_(4 * roundingOfShape(shape.shape)) {
    const auto placed_box = [](const Aabb& box, const Placement& placement) {
        return BoxMap(placement.linear(), placement.translation())(box);
    };

    if (shape.mesh) {
        const Placement& placement = shape.mesh->placement();
        const BvhFrame& frame = shape.mesh->model().bvh.frame;
        from_bvh_ = {placement.linear() / frame.scale, placement.pointToWorld(frame.center)};
        root_ = {placed_box(shape.mesh->model().bounds, placement), Bvh::root()};
    } else if (const auto* sphere = std::get_if<Sphere>(&shape.shape)) {
        root_.box.center = sphere->center;
        margin_ += sphere->radius;
    } else if (const auto* capsule = std::get_if<Capsule>(&shape.shape)) {
        root_.box = obbOfTriangle({capsule->from, capsule->to, capsule->to});
        margin_ += capsule->radius;
    } else if (const auto* box = std::get_if<Obb>(&shape.shape)) {
        root_.box = BoxMap(box->axes, box->center)({-box->half_extents, box->half_extents});
    } else if (const auto* hull = std::get_if<Placed<Hull>>(&shape.shape)) {
        root_.box = placed_box(ownBounds(hull->model), hull->placement);
    } else {
        root_.box = obbOfTriangle(std::get<Triangle>(shape.shape));
    }
}

std::span<const BoundedPart> BoxHierarchy::childrenOf(const BoundedPart& part,
                                                      std::array<BoundedPart, kWidth>& storage) {
    const PlacedMesh& mesh = shape_.mesh.value();
    const Bvh& bvh = mesh.model().bvh;
    std::size_t count = 0;
    if (part.link.isLeaf()) {
        const std::span<const std::int32_t> triangles = bvh.leaf(part.link).filledTriangles();
        if (last_leaf_[0].link.bits != part.link.bits) {
            for (const std::uint32_t triangle : triangles) {
                last_leaf_[count++] = {obbOfTriangle(mesh.triangle(triangle)), part.link, triangle};
            }
        }
        return std::span(last_leaf_).first(triangles.size());
    }

    // The oriented boxes' axes are floats, so their transpose is not quite their inverse.
    const Node& node = bvh.node(part.link);
    const OrientedBoxes* oriented = bvh.orientedBoxesOf(node);
    const ChildBoxes& boxes =
        oriented != nullptr ? static_cast<const ChildBoxes&>(*oriented) : node;
    const BoxMap to_world =
        oriented != nullptr
            ? BoxMap(from_bvh_.linear * glm::inverse(glm::transpose(Mat3(oriented->axes))),
                     from_bvh_.origin)
            : from_bvh_;
    for (std::uint32_t slots = node.occupied; slots != 0; slots &= slots - 1) {
        const int slot = std::countr_zero(slots);
        storage[count++] = {to_world(boxes.boxOfChild(slot)), node.children[slot]};
    }
    return std::span(storage).first(count);
}

}  // namespace kouten::detail
