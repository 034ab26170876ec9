#pragma once

#include <vector>

#include <kouten/core/geometry.h>

namespace kouten::bench {

struct Workload {
    std::vector<Vec3> positions;
    std::vector<TriangleIndices> triangles;
};

/// The bunny of Debian's glmark2-data: 69,666 triangles, closed.
Workload bunny();

/// The bunny subdivided twice: 1,114,656 triangles.
Workload big();

/// The FZK house of Debian's assimp-testmodels, turned so that its long triangles run diagonally.
Workload house();

/// Cuts each triangle into `cuts` by `cuts` similar ones. Neighbours share their new corners.
Workload subdivided(const Workload& mesh, int cuts);

}  // namespace kouten::bench
