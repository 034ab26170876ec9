#pragma once

// Whether a ray hits is decided exactly, so none leaks through a closed mesh. Edges and corners
// belong to a triangle, and a ray in a triangle's plane misses it. Equal distances go to the lowest
// object, then the lowest triangle.
//
// The batch forms give the same answers as the single ones, bit for bit, and are the fast way to
// cast many rays. They need one result for each ray, and throw Error otherwise.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/collision/ray_columns.h>
#include <kouten/collision/ray_grid.h>
#include <kouten/collision/target.h>

namespace kouten {

/// Where a ray meets a triangle, a quad or any flat polygon, concave ones included.
/// The hit's `triangle` is i for the corners 0, i + 1 and i + 2, which `u` and `v` refer to.
/// Throws Error for fewer than three corners, or one that is no valid point.
std::optional<Hit> getPolygonIntersection(std::span<const Vec3> corners, const Ray& ray,
                                          const QueryOptions& options = {});

/// The nearest hit. A batch is traced in packets, as a RayGrid is, wherever 64 rays in a row, from
/// a multiple of 64, share an origin and a range, and lie within a few degrees of each other.
std::optional<Hit> getModelIntersection(TargetView target, const Ray& ray,
                                        const QueryOptions& options = {});
void getModelIntersection(TargetView target, std::span<const Ray> rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options = {});

/// The nearest hit of each ray of a camera or a lidar, row by row.
void getModelIntersection(TargetView target, const RayGrid& rays,
                          std::span<std::optional<Hit>> hits, const QueryOptions& options = {});

/// The same batches, which fill only the columns that are asked for.
void getModelIntersection(TargetView target, const RayColumns& rays, const HitColumns& hits,
                          const QueryOptions& options = {});
void getModelIntersection(TargetView target, std::span<const Ray> rays, const HitColumns& hits,
                          const QueryOptions& options = {});
void getModelIntersection(TargetView target, const RayGrid& rays, const HitColumns& hits,
                          const QueryOptions& options = {});

/// Whether there is any hit: quicker than finding the nearest. A batch gives 1 or 0 for each ray.
bool hasIntersection(TargetView target, const Ray& ray, const QueryOptions& options = {});
void hasIntersection(TargetView target, std::span<const Ray> rays, std::span<std::uint8_t> answers,
                     const QueryOptions& options = {});

/// Every hit, nearest first. Triangles of one object that a ray meets at one point of their edges
/// or corners make one hit. Faces that lie on each other make one each.
std::vector<Hit> getAllIntersections(TargetView target, const Ray& ray,
                                     const QueryOptions& options = {});
void getAllIntersections(TargetView target, std::span<const Ray> rays,
                         std::span<std::vector<Hit>> hits, const QueryOptions& options = {});

}  // namespace kouten
