#pragma once

// Each throws Error for an index past the end of the positions.

#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

namespace kouten {

/// The area of all the triangles, as placed.
double surfaceArea(const Mesh& mesh, const Placement& placement = {});

/// The volume inside a closed mesh, as placed: positive if its faces point outward. A mirroring
/// placement keeps them outward. It means nothing unless the mesh isClosed.
double signedVolume(const Mesh& mesh, const Placement& placement = {});

/// Whether the surface has no border, once equal positions are merged: every edge is run as often
/// in one direction as in the other. So a surface with a flipped face is not closed. No placement
/// changes the answer.
bool isClosed(const Mesh& mesh);

}  // namespace kouten
