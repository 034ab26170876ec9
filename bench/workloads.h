#pragma once

#include <cstddef>
#include <vector>

#include <kouten/collision/ray_grid.h>
#include <kouten/core/geometry.h>

namespace kouten::bench {

struct Workload {
    std::vector<Vec3> positions;
    std::vector<TriangleIndices> triangles;
};

/// The bunny of Debian's glmark2-data: 69,666 triangles, closed.
Workload bunny();

/// The bunny split twice at its edges' midpoints: 1,114,656 triangles.
Workload big();

/// The FZK house of Debian's assimp-testmodels, turned so that its long triangles run diagonally.
Workload house();

/// An icosahedron split five times and pushed out to the unit sphere: 20,480 triangles.
Workload sphere();

/// Cuts each triangle into `cuts` by `cuts` similar ones. Neighbours share their new corners.
Workload subdivided(const Workload& mesh, int cuts);

/// With D the diagonal of the mesh's box: rays from uniform points on the sphere of radius D/2
/// toward uniform points in the box. Their directions have length 1.
std::vector<Ray> chords(const Workload& mesh, std::size_t count);

/// A 1024 by 1024, 40 degree view of the mesh's box, along (-0.4, -0.3, -1) from D away.
PinholeCamera cameraOn(const Workload& mesh);

}  // namespace kouten::bench
