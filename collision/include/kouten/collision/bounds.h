#pragma once

// Proxies: simple shapes that stand in for a model, to rule out a collision cheaply.

#include <optional>
#include <span>

#include <kouten/collision/primitives.h>
#include <kouten/collision/ray.h>
#include <kouten/core/geometry.h>

namespace kouten {

/// The smallest axis-aligned box that contains every point.
/// Throws Error if there are no points, or one is not valid.
Aabb boundingBox(std::span<const Vec3> points);

/// The smallest sphere that contains every point.
/// Throws Error if there are no points, or one is not valid.
Sphere boundingSphere(std::span<const Vec3> points);

/// Where a ray first meets a proxy's surface; from inside, that is where it leaves. The normal
/// points outward. The hit's `u`, `v`, `object` and `triangle` are 0.
std::optional<Hit> getBoxIntersection(const Aabb& box, const Ray& ray);
std::optional<Hit> getSphereIntersection(const Sphere& sphere, const Ray& ray);

/// Whether two solid proxies share a point. Touching counts.
bool overlaps(const Aabb& a, const Aabb& b);
bool overlaps(const Sphere& a, const Sphere& b);
bool overlaps(const Sphere& sphere, const Aabb& box);
bool overlaps(const Aabb& box, const Sphere& sphere);

}  // namespace kouten
