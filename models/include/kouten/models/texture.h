#pragma once

#include <kouten/core/image.h>
#include <kouten/models/mesh.h>

namespace kouten {

/// The picture of a material that hasTexture, with the opacity that it is drawn in. Throws Error if
/// it cannot be read.
Image loadTexture(const Material& material);

}  // namespace kouten
