#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "collision/src/query/impact/moving_shape.h"

namespace kouten::detail {

/// A subtree of a mesh, one of its triangles, or a convex shape, and a box round it in the world.
struct BoundedPart {
    Obb box;

    /// For a triangle, its leaf.
    Link link;

    /// Set if it is convex, and to 0 for a convex shape.
    std::optional<std::uint32_t> triangle;
};

/// Any shape as a hierarchy of oriented boxes, whose leaves are its convex pieces.
class BoxHierarchy {
public:
    /// The shape must outlive it.
    explicit BoxHierarchy(const MovingShape& shape);

    const BoundedPart& root() const { return root_; }

    /// How far the shape reaches beyond its boxes: its convex radius, and their rounding.
    double margin() const { return margin_; }

    /// For a part that is not convex. Those of a node are put in `storage`, and those of a
    /// leaf last until it is asked for another leaf.
    std::span<const BoundedPart> childrenOf(const BoundedPart& part,
                                            std::array<BoundedPart, kWidth>& storage);

private:
    /// Takes boxes in some coordinates to oriented boxes in the world.
    struct BoxMap {
        BoxMap() = default;
        BoxMap(const Mat3& own_linear, const Vec3& own_origin);

        Obb operator()(const Aabb& box) const {
            return {origin + linear * centerOf(box), axes, to_extents * (box.max - box.min)};
        }

        Mat3 linear{1};
        Vec3 origin{0};
        Mat3 axes{1};
        Mat3 to_extents{1};
    };

    const MovingShape& shape_;
    BoxMap from_bvh_;
    BoundedPart root_;
    double margin_ = 0;

    /// A leaf is opened for each triangle of the other shape in turn.
    std::array<BoundedPart, kWidth> last_leaf_{};
};

}  // namespace kouten::detail
