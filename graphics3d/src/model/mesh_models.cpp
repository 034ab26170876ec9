#include "graphics3d/src/model/mesh_models.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kouten::graphics3d {
namespace {

Pixel toPixel(const Color& color, float opacity) {
    const auto level = [](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
    };
    return {level(color.r), level(color.g), level(color.b), level(opacity)};
}

/// Null if no material has a texture.
std::shared_ptr<const Texturing> texturingOf(const Mesh& mesh, std::span<const MeshFace> faces) {
    Texturing texturing{.coordinates = mesh.texture_coordinates};
    bool has_texture = false;
    for (const Material& material : mesh.materials) {
        texturing.materials.push_back({.diffuse = Color(1),
                                       .texture = material.texture,
                                       .embedded_texture = material.embedded_texture,
                                       .opacity_texture = material.opacity_texture,
                                       .ignores_texture_alpha = material.ignores_texture_alpha,
                                       .texture_scale = material.texture_scale,
                                       .texture_offset = material.texture_offset});
        has_texture = has_texture || material.hasTexture();
    }
    if (!has_texture) {
        return nullptr;
    }

    for (const MeshFace& face : faces) {
        Texturing::OfFace& textured = texturing.faces.emplace_back();
        textured.material = mesh.faces[mesh.triangle_faces[face.triangle]].material;
        if (!mesh.triangle_texture_coordinates.empty()) {
            textured.coordinates = face.cornersIn(mesh.triangle_texture_coordinates);
        }
    }
    return std::make_shared<const Texturing>(std::move(texturing));
}

void copyMeshColors(const Mesh& mesh, std::span<const MeshFace> faces, ModelObject& model) {
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Face& face = mesh.faces[mesh.triangle_faces[faces[index].triangle]];
        const Material& material = mesh.materials[face.material];
        const auto vertices = faces[index].cornersIn(mesh.triangles);

        CornerColors colors;
        std::transform(vertices.begin(), vertices.end(), colors.begin(), [&](std::uint32_t vertex) {
            return toPixel(mesh.colors.empty() ? material.diffuse : mesh.colors[vertex],
                           material.opacity);
        });
        model.setColors(index, colors);
    }
}

}  // namespace

std::vector<MeshFace> facesOfMesh(const Mesh& mesh) {
    std::vector<MeshFace> faces;
    for (std::size_t first = 0; first < mesh.triangles.size();) {
        const std::size_t next = first + 1;
        const bool is_quad = next < mesh.triangles.size() &&
                             mesh.triangle_faces[next] == mesh.triangle_faces[first] &&
                             mesh.triangles[next][0] == mesh.triangles[first][0] &&
                             mesh.triangles[next][1] == mesh.triangles[first][2];
        faces.push_back({first, is_quad});
        first += is_quad ? 2 : 1;
    }
    return faces;
}

ModelObject modelOfMesh(const Mesh& mesh) {
    const std::vector<MeshFace> mesh_faces = facesOfMesh(mesh);
    ModelFaces faces{.texturing = texturingOf(mesh, mesh_faces)};
    faces.corners.reserve(mesh_faces.size());
    for (const MeshFace& face : mesh_faces) {
        faces.corners.push_back(face.cornersOf(mesh));
    }

    ModelObject model(std::move(faces));
    copyMeshColors(mesh, mesh_faces, model);

    // Files are often open, or wound at random.
    model.appearances.front().cull_back = false;
    return model;
}

}  // namespace kouten::graphics3d
