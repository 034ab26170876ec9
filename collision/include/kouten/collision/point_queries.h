#pragma once

// Distances are measured in world space, for a stretched or sheared object too. Each query throws
// Error for a point that is not valid. The batch forms need one result for each point.

#include <cstdint>
#include <optional>
#include <span>

#include <kouten/collision/shape.h>
#include <kouten/collision/target.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// The point of a surface that is nearest to a query point.
struct ClosestPoint {
    double distance = 0;
    Vec3 point{0};

    /// The unit normal of the triangle that the point lies on, or a convex shape's outward one.
    Vec3 normal{0};

    std::uint32_t object = 0;

    /// 0 for a convex shape.
    std::uint32_t triangle = 0;

    bool operator==(const ClosestPoint&) const = default;
};

/// Empty if the query sees no surface within `max_closest_distance`. Equal distances go to the
/// lowest object, then triangle.
std::optional<ClosestPoint> getClosestPoint(TargetView target, const Vec3& point,
                                            const QueryOptions& options = {});
void getClosestPoint(TargetView target, std::span<const Vec3> points,
                     std::span<std::optional<ClosestPoint>> closest,
                     const QueryOptions& options = {});

/// Whether the point is inside the solid of some object, as solid.h has it. A point on the surface
/// is not. A batch gives 1 or 0 for each point.
bool isInside(TargetView target, const Vec3& point, const QueryOptions& options = {});
void isInside(TargetView target, std::span<const Vec3> points, std::span<std::uint8_t> answers,
              const QueryOptions& options = {});

/// The distance to the closest point, negative inside. It is infinite where there is no such point.
double getSignedDistance(TargetView target, const Vec3& point, const QueryOptions& options = {});
void getSignedDistance(TargetView target, std::span<const Vec3> points, std::span<double> distances,
                       const QueryOptions& options = {});

/// The same for one shape of any kind. Each throws Error if that is not valid. A closest point is
/// on the surface, from inside too, and only a collider without area has none.
std::optional<ClosestPoint> getClosestPointOnShape(const Shape& shape, const Vec3& point);
bool isInsideShape(const Shape& shape, const Vec3& point);

}  // namespace kouten
