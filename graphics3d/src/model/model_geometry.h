#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/collision/scene.h>
#include <kouten/models/mesh.h>

#include "graphics3d/src/face.h"

namespace kouten::graphics3d {

/// The materials and texture coordinates of a model that came from a file.
struct Texturing {
    struct OfFace {
        std::uint32_t material = 0;
        std::array<std::uint32_t, 4> coordinates{kNoIndex, kNoIndex, kNoIndex, kNoIndex};
    };

    /// All are white and opaque, since a model's colours are its faces'.
    std::vector<Material> materials;

    std::vector<glm::vec2> coordinates;
    std::vector<OfFace> faces;
};

struct ModelFaces {
    std::vector<Corners> corners;

    /// For each face, which of the model's appearances it has; empty if all have the first.
    std::vector<std::uint32_t> appearances;

    /// Of the faces that are no surfaces, by index.
    std::map<std::size_t, Mark> marks;

    std::shared_ptr<const Texturing> texturing;

    std::uint32_t appearanceOf(std::size_t face) const {
        return appearances.empty() ? 0 : appearances[face];
    }
};

/// The surfaces that have one appearance, as a mesh.
struct MeshPart {
    std::shared_ptr<const Mesh> mesh;
    std::uint32_t appearance = 0;

    /// The model's index of each face of the mesh.
    std::vector<std::uint32_t> faces;
};

/// A model's faces before it is placed, which its copies share. Meshes and trees are made when they
/// are first asked for, and are kept until the faces change.
class ModelGeometry {
public:
    explicit ModelGeometry(ModelFaces faces) : faces_(std::move(faces)) {}

    const ModelFaces& faces() const { return faces_; }

    void setCorners(std::size_t face, const Corners& corners);
    void setAppearance(std::size_t face, std::uint32_t appearance);

    void setMark(std::size_t face, const Mark& mark) { faces_.marks[face] = mark; }

    void transform(const Affine& map);

    const std::vector<MeshPart>& meshParts();

    std::optional<Hit> intersect(const Ray& ray);

    /// How many faces have gone into trees, in this geometry and in those that it is a copy of.
    std::size_t facesBuiltIntoTrees() const { return faces_built_into_trees_; }

private:
    ModelFaces faces_;
    std::optional<std::vector<MeshPart>> mesh_parts_;

    // One tree holds all faces at first. A model that is edited between rays gets a tree for each
    // run of faces instead, so that an edit spoils only one.
    std::size_t faces_per_tree_ = kMaxTriangles;
    std::vector<std::optional<Collider>> trees_;
    std::optional<Scene> scene_;
    std::size_t faces_built_into_trees_ = 0;
};

}  // namespace kouten::graphics3d
