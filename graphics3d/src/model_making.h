#pragma once

// The ways in which a model gets its faces.

#include <span>

#include <kouten/graphics3d/arrays.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/model_object.h"

namespace kouten::graphics3d {

/// A disk ignores the size's z.
ModelFaces standardFaces(const Call& call, const Recipe& recipe, const Vec3& size);
ModelObject standardModel(const Call& call, const Recipe& recipe, const Vec3& size);

ModelFaces facesOfVertices(const Call& call, const Array2<double>& vertices, int format);
ModelFaces facesOfVertices(const Call& call, const Array3<double>& vertices, int format);

ModelObject modelOfPolygons(const Call& call, std::span<const int> polygons);

/// Keeps the mesh's colours, opacities and textures.
ModelObject modelOfMesh(const Mesh& mesh);

}  // namespace kouten::graphics3d
