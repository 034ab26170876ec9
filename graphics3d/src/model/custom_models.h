#pragma once

// Models made of a program's own vertices.

#include <kouten/graphics3d/arrays.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {

ModelFaces facesOfVertices(const Call& call, const Array2<double>& vertices, int format);
ModelFaces facesOfVertices(const Call& call, const Array3<double>& vertices, int format);

}  // namespace kouten::graphics3d
