#pragma once

#include <cstdint>
#include <span>

#include <kouten/collision/shape.h>

#include "collision/src/bounds/boxes.h"
#include "collision/src/collider_data.h"
#include "collision/src/contact/tolerance.h"

namespace kouten::detail {

/// A placed collider as the narrow phase sees it, in world space. It only refers to the collider.
class PlacedMesh {
public:
    explicit PlacedMesh(const Placed<Collider>& shape)
        : model_(Access::dataOf(shape.model)), placement_(shape.placement) {}

    const ColliderData& model() const { return model_; }

    const Placement& placement() const { return placement_; }

    Triangle triangle(std::uint32_t index) const {
        return placedCorners(model_.triangles[index], placement_);
    }

    bool isClosed() const { return model_.interior.isClosed(model_); }

    /// Whether it is closed and faces outward, so that the back of a face is inside it.
    bool isSolid() const { return model_.interior.isSolid(model_); }

    /// The centre and the diagonal of the box that turns with it.
    Vec3 center() const { return placement_.pointToWorld(centerOf(model_.bounds)); }

    double diagonal() const { return placedDiagonal(model_.bounds, placement_); }

    /// Whether the mesh is closed, and has the point inside it.
    bool encloses(const Vec3& point) const;

    /// The same, and the point is more than `depth` from the surface.
    bool enclosesDeeply(const Vec3& point, double depth) const;

    /// Whether the surface rises from one of its points in a direction, which then is no normal of
    /// the surface there.
    bool risesFrom(const Vec3& point, const Vec3& direction, double tolerance) const;

    /// One corner of each shell, in the model's own coordinates.
    std::span<const Vec3> shellCorners() const { return model_.interior.shellCorners(model_); }

    /// A bound on how far rounding moves a point on its way between the world and the tree.
    double roundTripError() const;

    /// An order that depends on nothing but the meshes, so that a pair can be taken the same way
    /// round whichever is named first.
    bool comesBefore(const PlacedMesh& other) const;

private:
    const ColliderData& model_;
    const Placement& placement_;
};

}  // namespace kouten::detail
