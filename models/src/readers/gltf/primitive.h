#pragma once

#include <span>

#include "models/src/readers/gltf/document.h"
#include "models/src/readers/gltf/materials.h"

namespace kouten::readers::gltf {

/// The mesh of a primitive, with its morph targets at these weights. That of lines or points is
/// empty.
Mesh readPrimitive(const Document& document, const tinygltf::Primitive& primitive,
                   std::span<const double> weights, const Shading& shading, Reading& reading);

}  // namespace kouten::readers::gltf
