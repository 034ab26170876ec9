#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>

#include <kouten/core/geometry.h>

namespace kouten {

/// Red, green and blue from 0 to 1, as a display shows them (sRGB).
using Color = glm::vec3;

/// Stands where a corner has no normal or no texture coordinate.
inline constexpr std::uint32_t kNoIndex = 0xffffffff;

struct Material {
    bool hasTexture() const {
        return !texture.empty() || embedded_texture || !opacity_texture.empty();
    }

    bool operator==(const Material&) const = default;

    /// Empty for faces that are given no material.
    std::string name = {};

    Color diffuse{0.8F};
    Color specular{0};
    Color emission{0};
    float shininess = 0;
    float opacity = 1;

    /// The picture that tints `diffuse`, as found on disk; empty if there is none.
    std::filesystem::path texture = {};

    /// In place of `texture`, the bytes of a picture's file that is within the model's.
    std::shared_ptr<const std::vector<std::uint8_t>> embedded_texture = {};

    /// A picture whose alpha, or else whose grey, multiplies `opacity` in place of the texture's.
    std::filesystem::path opacity_texture = {};

    bool ignores_texture_alpha = false;

    /// The pictures are looked up at coordinate * texture_scale + texture_offset.
    glm::vec2 texture_scale{1};
    glm::vec2 texture_offset{0};
};

/// What a file says of a face, besides its corners.
struct Face {
    /// Indices into Mesh::parts and Mesh::materials.
    std::uint32_t part = 0;
    std::uint32_t material = 0;

    /// Neighbouring faces of one group are shaded as one smooth surface; 0 is flat.
    std::uint32_t smoothing_group = 0;
};

/// A model as plain data. Only `positions` and `triangles` are needed; the other lists may be
/// empty.
struct Mesh {
    std::vector<Vec3> positions = {};
    std::vector<TriangleIndices> triangles = {};

    /// For each triangle, the index in `faces` of the face that it was cut from.
    std::vector<std::uint32_t> triangle_faces = {};

    std::vector<Face> faces = {};
    std::vector<std::string> parts = {};
    std::vector<Material> materials = {};

    /// The MTL files or glTF buffers that the model names, as found on disk.
    std::vector<std::filesystem::path> material_files = {};

    /// One for each position, or none.
    std::vector<Color> colors = {};

    /// The two lists of indices have an entry for each triangle, or none.
    std::vector<glm::vec3> normals = {};
    std::vector<TriangleIndices> triangle_normals = {};
    std::vector<glm::vec2> texture_coordinates = {};
    std::vector<TriangleIndices> triangle_texture_coordinates = {};

    /// What was odd about the file but did not stop it being read: one line for each kind.
    std::vector<std::string> warnings = {};
};

}  // namespace kouten
