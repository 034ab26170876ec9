#include "graphics3d/src/model/model_geometry.h"

#include <algorithm>

#include <kouten/collision/ray_queries.h>

namespace kouten::graphics3d {
namespace {

/// Shorter runs are quicker to build again, but leave more trees to gather into a scene.
constexpr std::size_t kFacesPerEditedTree = 512;

std::shared_ptr<const Mesh> meshOf(const ModelFaces& model, std::span<const std::uint32_t> faces) {
    const Texturing* const texturing = model.texturing.get();
    Mesh mesh{.parts = {""}, .materials = {{.diffuse = Color(1)}}};
    if (texturing != nullptr) {
        mesh.materials = texturing->materials;
        mesh.texture_coordinates = texturing->coordinates;
    }

    std::vector<TriangleIndices> cut;
    for (const std::uint32_t face : faces) {
        appendFace(mesh, model.corners[face], cut);

        const auto textured = texturing != nullptr ? texturing->faces[face] : Texturing::OfFace();
        mesh.faces.back().material = textured.material;
        if (!mesh.texture_coordinates.empty()) {
            for (const auto& [a, b, c] : cut) {
                mesh.triangle_texture_coordinates.push_back(
                    {textured.coordinates[a], textured.coordinates[b], textured.coordinates[c]});
            }
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void ModelGeometry::setCorners(std::size_t face, const Corners& corners) {
    faces_.corners[face] = corners;
    if (!corners.isSurface()) {
        return;
    }

    mesh_parts_.reset();
    scene_.reset();
    if (!trees_.empty() && faces_per_tree_ != kFacesPerEditedTree) {
        faces_per_tree_ = kFacesPerEditedTree;
        trees_.clear();
    } else if (!trees_.empty()) {
        trees_[face / faces_per_tree_].reset();
    }
}

void ModelGeometry::setAppearance(std::size_t face, std::uint32_t appearance) {
    faces_.appearances.resize(faces_.corners.size());
    faces_.appearances[face] = appearance;
    mesh_parts_.reset();
}

void ModelGeometry::transform(const Affine& map) {
    for (Corners& corners : faces_.corners) {
        corners = corners.mapped(map);
    }
    mesh_parts_.reset();
    scene_.reset();
    trees_.clear();
}

const std::vector<MeshPart>& ModelGeometry::meshParts() {
    if (!mesh_parts_) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> faces_by_appearance;
        for (std::uint32_t face = 0; face < faces_.corners.size(); ++face) {
            if (faces_.corners[face].isSurface() && faces_.corners[face].isValid()) {
                faces_by_appearance[faces_.appearanceOf(face)].push_back(face);
            }
        }

        std::vector<MeshPart> parts;
        parts.reserve(faces_by_appearance.size());
        for (auto& [appearance, faces] : faces_by_appearance) {
            parts.push_back({meshOf(faces_, faces), appearance, std::move(faces)});
        }
        mesh_parts_ = std::move(parts);
    }
    return *mesh_parts_;
}

std::optional<Hit> ModelGeometry::intersect(const Ray& ray) {
    if (!scene_) {
        const std::span<const Corners> faces = faces_.corners;
        trees_.resize((faces.size() + faces_per_tree_ - 1) / faces_per_tree_);

        std::vector<SceneObject> objects;
        std::size_t first = 0;
        for (std::optional<Collider>& tree : trees_) {
            const std::size_t count = std::min(faces_per_tree_, faces.size() - first);
            if (!tree) {
                const Mesh mesh = joinFaces(faces.subspan(first, count));
                tree = Collider(mesh.positions, mesh.triangles);
                faces_built_into_trees_ += count;
            }
            objects.push_back({*tree});
            first += count;
        }
        scene_.emplace(std::move(objects));
    }
    return kouten::getModelIntersection(*scene_, ray);
}

}  // namespace kouten::graphics3d
