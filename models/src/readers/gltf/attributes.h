#pragma once

// The numbers of a primitive, from its accessors or from Draco's data.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/vector_double4.hpp>

#include "models/src/readers/gltf/document.h"

namespace draco {
class Mesh;
}

namespace kouten::readers::gltf {

/// A list of up to four numbers an item, scaled if they are normalised. The numbers that an item
/// lacks are zero. Items are read on demand, as many primitives may share one long list.
struct Attribute {
    std::size_t count = 0;
    std::function<glm::dvec4(std::size_t item)> at;
};

Attribute readAccessor(const Document& document, int index);

std::vector<Mat4> readMatrices(const Document& document, int index);

class PrimitiveData {
public:
    PrimitiveData(const Document& document, const tinygltf::Primitive& primitive);

    /// By a name such as "POSITION".
    std::optional<Attribute> attribute(const std::string& name) const;

    /// The vertex of each corner. Without it, the vertices are taken in order.
    std::optional<Attribute> indices() const;

    /// How the corners make triangles.
    int mode() const { return draco_mesh_ ? TINYGLTF_MODE_TRIANGLES : primitive_.mode; }

private:
    const Document& document_;
    const tinygltf::Primitive& primitive_;
    tinygltf::Value draco_attributes_;
    std::shared_ptr<draco::Mesh> draco_mesh_;
};

}  // namespace kouten::readers::gltf
