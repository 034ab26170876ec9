#pragma once

#include <cstdint>
#include <optional>

#include <kouten/collision/shape.h>

#include "collision/src/query/solid/solid.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/tolerance.h"

namespace kouten::detail {

/// A traversal's visitor may lower its `max_distance`. This value ends the traversal.
inline constexpr double kStopTraversal = -1;

struct MeshHit {
    std::uint32_t triangle;
    double distance;
};

/// A placed collider as the narrow phase sees it, in world space. It only refers to the collider
/// and the placement.
class PlacedMesh {
public:
    explicit PlacedMesh(const Placed<Collider>& shape)
        : model_(Access::dataOf(shape.model)), placement_(shape.placement) {}

    PlacedMesh(const ColliderData& model, const Placement& placement)
        : model_(model), placement_(placement) {}

    const ColliderData& model() const { return model_; }

    const Placement& placement() const { return placement_; }

    const Shells& shells() const { return solidOf(model_).shells(); }

    Triangle triangle(std::uint32_t index) const {
        return placedCorners(model_.triangles[index], placement_);
    }

    /// 1 if a triangle has solid behind it, -1 if before it, and 0 if it is part of a sheet.
    int outwardSide(std::uint32_t index) const {
        return model_.is_hollow ? 0 : shells().outwardSide(index);
    }

    bool hasSheets() const { return model_.is_hollow || solidOf(model_).hasSheets(); }

    /// A triangle, wound so that any solid is behind it.
    Triangle outwardTriangle(std::uint32_t index) const;

    /// Whether a triangle only repeats another.
    bool isRepeat(std::uint32_t index) const {
        return !model_.is_hollow && shells().is_repeat[index];
    }

    /// The triangles that close its holes, if it has any.
    std::optional<PlacedMesh> caps() const;

    Aabb box() const { return placed(model_.bounds, placement_); }

    /// The centre and the diagonal of the box that rotates with it.
    Vec3 center() const { return placement_.pointToWorld(centerOf(model_.bounds)); }

    double diagonal() const { return placedDiagonal(model_.bounds, placement_); }

    /// Whether the point is inside its solid.
    bool encloses(const Vec3& point) const;

    /// The same, and the point is more than `depth` from the surface.
    bool enclosesDeeply(const Vec3& point, double depth) const;

    /// The same for a series of points. `near` keeps a triangle that was too near to the last one.
    bool enclosesDeeply(const Vec3& point, double depth, std::optional<Triangle>& near) const;

    /// Whether the surface rises from one of its points in a direction, which then is no normal of
    /// the surface there.
    bool risesFrom(const Vec3& point, const Vec3& direction, double tolerance) const;

    /// The nearest hit along a unit vector.
    std::optional<MeshHit> cast(const Vec3& origin, const Vec3& direction) const;

    /// How far its points can be from where they were meant to be, by rounding alone.
    double rounding() const {
        return kRoundingsOfAShape * kRoundoff * largestPlacedTerm(model_.bounds, placement_);
    }

    /// A bound on how far rounding moves a point on its way between the world and the BVH.
    double roundTripError() const;

    /// An order that depends on nothing but the meshes, so that a pair can be taken the same way
    /// round whichever is named first.
    bool comesBefore(const PlacedMesh& other) const;

private:
    const ColliderData& model_;
    const Placement& placement_;
};

}  // namespace kouten::detail
