#pragma once

#include <span>
#include <vector>

#include "models/src/readers/gltf/document.h"
#include "models/src/readers/gltf/materials.h"

namespace kouten::readers::gltf {

/// How a node deforms its mesh.
struct Deformation {
    std::span<const double> morph_weights;

    /// For each joint of a skin, from the mesh as it is stored to the scene.
    std::vector<Mat4> joints = {};

    /// The node's own transform. Under a skin it moves only the vertices that no joint does.
    Mat4 unweighted = Mat4(1);
};

/// The mesh of lines or points is empty. With joints, it is in the scene's coordinates.
Mesh readPrimitive(const Document& document, const tinygltf::Primitive& primitive,
                   const Deformation& deformation, const Shading& shading, Reading& reading);

}  // namespace kouten::readers::gltf
