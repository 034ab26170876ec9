#pragma once

#include <cstddef>
#include <vector>

#include <kouten/collision/primitives.h>
#include <kouten/collision/ray_grid.h>
#include <kouten/core/geometry.h>

#include "tests/support/random.h"

namespace kouten::bench {

struct Workload {
    std::vector<Vec3> positions;
    std::vector<TriangleIndices> triangles;
};

/// The bunny of Debian's glmark2-data: 69,666 triangles, closed.
Workload bunny();

/// The bunny split twice at its edges' midpoints: 1,114,656 triangles.
Workload big();

/// The FZK house of Debian's assimp-testmodels, rotated so that its long triangles run diagonally.
Workload house();

/// A cylinder with fans for caps, or a tube, tilted by 50 degrees about (1, 0.3, 1).
Workload cylinder(double radius, double half_height, std::uint32_t sides, double bore = 0);

/// Such a cylinder of 1,024 sides, 12 times as long as it is thick.
Workload shaft();

/// An icosahedron split five times and pushed out to the unit sphere: 20,480 triangles.
Workload sphere();

/// Cuts each triangle into `cuts` by `cuts` similar ones. Neighbours share their new corners.
Workload subdivided(const Workload& mesh, int cuts);

/// With D the diagonal of the box: rays from uniform points on the sphere of radius D/2
/// toward uniform points in the box. Their directions have length 1.
std::vector<Ray> chords(const Aabb& box, std::size_t count);

/// A 1024 by 1024, 40 degree view of the box, along (-0.4, -0.3, -1) from D away.
PinholeCamera cameraOn(const Aabb& box);

/// 64 by 2048 rays from the middle of the house's box, level with its floors.
Lidar lidarIn(const Aabb& box);

Mat3 uniformRotation(test::Random& random);

}  // namespace kouten::bench
