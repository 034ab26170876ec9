#pragma once

// Boxes, spheres and the other ready-made models.

#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {

/// A disk ignores the size's z.
ModelFaces standardFaces(const Call& call, const Recipe& recipe, const Vec3& size);
ModelObject standardModel(const Call& call, const Recipe& recipe, const Vec3& size);

}  // namespace kouten::graphics3d
