#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/core/placement.h>
#include <kouten/renderer/frame.h>

#include "graphics3d/src/model/model_geometry.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

/// What a standard model was made from, but for its size.
struct Recipe {
    enum class Shape { Box, Sphere, Tube, Cylinder, Shade, Cone, Disk, Axis };

    Shape shape = Shape::Box;
    std::array<int, 3> divisions{};
};

/// The surfaces of a model that are drawn alike. The pointers stay the same while the model only
/// moves or changes its one colour, so the graphics card keeps what it has.
struct DrawnPart {
    std::shared_ptr<const Mesh> mesh;

    /// Null if the model has one colour, which is then the tint. Otherwise the tint is white.
    std::shared_ptr<const std::vector<Rgba>> face_colors;
    Rgba tint{1};

    Appearance appearance;
};

/// To its user, a model's corners are rewritten by each move. In truth the moves are gathered into
/// one placement, and copies share their faces and colours until one of them is edited.
class ModelObject : public Mountable {
public:
    static constexpr Kind kKind = Kind::Model;

    explicit ModelObject(ModelFaces faces);

    std::size_t faceCount() const { return geometry_->faces().corners.size(); }

    Corners corners(std::size_t face) const;
    void setCorners(std::size_t face, const Corners& corners);

    WholeFace face(std::size_t index) const;

    /// Changes only what differs, so that a new colour leaves its meshes and BVHs as they are.
    void setFace(std::size_t index, const WholeFace& face);

    /// Keeps the colours of single faces only if there are as many faces as before.
    void setFaces(ModelFaces faces);

    /// Takes the faces of a model that has as many, where they now are, and keeps its own colours.
    void shareFacesOf(const ModelObject& source);

    void transform(const Affine& map);

    void reverse() { is_reversed_ = !is_reversed_; }

    CornerColors colors(std::size_t face) const;
    void setColors(std::size_t face, const CornerColors& colors);
    void setColor(const Pixel& color);

    /// The ray must be valid. The normal is by the winding of the moved corners.
    std::optional<Hit> intersect(const Ray& ray);

    /// From the meshes to the system that the model is mounted on.
    const Placement& placement() const { return placement_; }

    std::vector<DrawnPart> drawnParts();

    /// Whether its faces are wound the other way round from those of its meshes.
    bool isReversed() const { return is_reversed_; }

    const ModelGeometry& geometry() const { return *geometry_; }

    /// Never empty. Only a model that was grouped from unlike polygons has more than one.
    std::vector<Appearance> appearances{Appearance()};

    std::optional<Recipe> recipe;

    /// If it was made from polygons, the one that each face is. They may have been deleted since.
    std::vector<int> polygons;

private:
    std::optional<Hit> intersectTree(const Ray& ray);

    /// Makes the stored corners those that `map` gives, and the placement the identity.
    void bake(const Affine& map);

    ModelGeometry& editGeometry();

    void setAppearance(std::size_t face, const Appearance& appearance);

    template <typename T>
    std::array<T, 4> wound(const std::array<T, 4>& values, std::uint32_t count) const {
        return is_reversed_ ? reverseWinding(values, count) : values;
    }

    std::shared_ptr<ModelGeometry> geometry_;
    Placement placement_;
    bool is_reversed_ = false;

    /// The one colour counts only while there are no colours of single faces.
    Pixel color_ = kWhite;
    std::shared_ptr<std::vector<CornerColors>> face_colors_;

    /// For each mesh part; empty when out of date.
    std::vector<std::shared_ptr<const std::vector<Rgba>>> drawn_colors_;
};

}  // namespace kouten::graphics3d
