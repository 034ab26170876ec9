#pragma once

#include <string>

#include "models/src/readers/gltf/document.h"

namespace kouten::readers::gltf {

/// A material, and what it asks of the primitives that use it.
struct Shading {
    Material material;

    /// The diffuse colour in linear light, which multiplies those of the vertices.
    Vec3 base_color{1};

    /// The attribute that holds the texture coordinates, and the affine map that they go through.
    std::string texture_coordinates = "TEXCOORD_0";
    Mat3 texture_transform{1};
};

/// An index of -1 gives the plain one.
Shading readShading(Document& document, int index);

/// glTF's colours are in linear light, and ours as a display shows them.
Color displayColor(const Vec3& linear);

}  // namespace kouten::readers::gltf
