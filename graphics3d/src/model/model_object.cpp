#include "graphics3d/src/model/model_object.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/src/geometry/vectors.h"

namespace kouten::graphics3d {
namespace {

/// A model this small is tried face by face. It then agrees to the last bit with the corners that a
/// program reads from it, as a box that something rests on must.
constexpr std::size_t kMostFacesWithoutTree = 16;

/// How many appearances a face's is compared with before it gets a place of its own.
constexpr std::size_t kRecentAppearances = 32;

/// The index of an appearance in a list, to which it is added unless it is among the last few.
std::uint32_t indexOfAppearance(std::vector<Appearance>& list, const Appearance& appearance) {
    const auto recent = static_cast<std::ptrdiff_t>(std::min(list.size(), kRecentAppearances));
    const auto index = std::find(list.end() - recent, list.end(), appearance) - list.begin();
    if (index == std::ssize(list)) {
        list.push_back(appearance);
    }
    return static_cast<std::uint32_t>(index);
}

}  // namespace

ModelObject::ModelObject(ModelFaces faces)
    : geometry_(std::make_shared<ModelGeometry>(std::move(faces))) {}

Corners ModelObject::corners(std::size_t face) const {
    Corners corners = geometry_->faces().corners[face];
    corners.points = wound(corners.points, corners.count);
    return placement_ == Placement() ? corners : corners.mapped(Affine::of(placement_));
}

void ModelObject::setCorners(std::size_t face, const Corners& corners) {
    // Undoing the placement instead would round, and the corners would not read back as they were
    // set. After one edit the placement is the identity, so the next ones cost nothing.
    if (placement_ != Placement()) {
        bake(Affine::of(placement_));
    }
    editGeometry().setCorners(face, {wound(corners.points, corners.count), corners.count});
}

WholeFace ModelObject::face(std::size_t index) const {
    const ModelFaces& faces = geometry_->faces();
    const auto mark = faces.marks.find(index);
    return {corners(index), mark != faces.marks.end() ? std::optional(mark->second) : std::nullopt,
            colors(index), appearances[faces.appearanceOf(index)]};
}

void ModelObject::setFace(std::size_t index, const WholeFace& face) {
    const WholeFace old = this->face(index);
    if (face.corners != old.corners) {
        setCorners(index, face.corners);
    }
    if (face.mark && face.mark != old.mark) {
        editGeometry().setMark(index, *face.mark);
    }
    if (face.colors != colors(index)) {
        setColors(index, face.colors);
    }
    if (face.appearance != old.appearance) {
        setAppearance(index, face.appearance);
    }
}

void ModelObject::setFaces(ModelFaces faces) {
    if (faces.corners.size() == faceCount()) {
        faces.appearances = geometry_->faces().appearances;
        faces.texturing = geometry_->faces().texturing;
    } else {
        face_colors_.reset();
        appearances.resize(1);
    }
    geometry_ = std::make_shared<ModelGeometry>(std::move(faces));
    placement_ = {};
    is_reversed_ = false;
    drawn_colors_.clear();
}

void ModelObject::shareFacesOf(const ModelObject& source) {
    assert(source.faceCount() == faceCount());
    if (geometry_ != source.geometry_) {
        geometry_ = source.geometry_;
        drawn_colors_.clear();
        appearances.resize(source.appearances.size(), Appearance(appearances.front()));
    }
    placement_ = source.placement_;
    is_reversed_ = source.is_reversed_;
}

void ModelObject::transform(const Affine& map) {
    const Affine whole = Affine::of(placement_).then(map);
    if (const std::optional<Placement> placement = whole.placement()) {
        placement_ = *placement;
    } else {
        bake(whole);
    }
}

CornerColors ModelObject::colors(std::size_t face) const {
    return face_colors_ ? wound((*face_colors_)[face], geometry_->faces().corners[face].count)
                        : allCorners(color_);
}

void ModelObject::setColors(std::size_t face, const CornerColors& colors) {
    if (!face_colors_) {
        face_colors_ = std::make_shared<std::vector<CornerColors>>(faceCount(), allCorners(color_));
    } else if (face_colors_.use_count() > 1) {
        face_colors_ = std::make_shared<std::vector<CornerColors>>(*face_colors_);
    }
    (*face_colors_)[face] = wound(colors, geometry_->faces().corners[face].count);
    drawn_colors_.clear();
}

void ModelObject::setColor(const Pixel& color) {
    color_ = color;
    face_colors_.reset();
    drawn_colors_.clear();
}

std::optional<Hit> ModelObject::intersect(const Ray& ray) {
    if (faceCount() > kMostFacesWithoutTree) {
        return intersectTree(ray);
    }
    std::optional<Hit> nearest;
    for (std::size_t face = 0; face < faceCount(); ++face) {
        corners(face).intersect(ray, nearest);
    }
    return nearest;
}

std::optional<Hit> ModelObject::intersectTree(const Ray& ray) {
    if (!isValidPoint(placement_.pointToLocal(ray.origin))) {
        bake(Affine::of(placement_));
    }
    std::optional<Hit> hit = geometry_->intersect(
        {.origin = placement_.pointToLocal(ray.origin),
         .direction = placement_.directionToLocal(withUnitExponent(ray.direction))});
    if (!hit) {
        return std::nullopt;
    }

    const Vec3 point = placement_.pointToWorld(hit->point);
    const Vec3 normal =
        placement_ == Placement() ? hit->normal : placement_.normalToWorld(hit->normal);

    // A placement keeps a mirror image's normal outward, where the winding turns it inward.
    const bool swaps_sides = placement_.mirrors() != is_reversed_;
    return Hit{.distance = glm::distance(point, ray.origin),
               .point = point,
               .normal = swaps_sides ? 0.0 - normal : normal};
}

std::vector<DrawnPart> ModelObject::drawnParts() {
    const std::vector<MeshPart>& parts = geometry_->meshParts();
    drawn_colors_.resize(parts.size());

    std::vector<DrawnPart> drawn;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (face_colors_ && !drawn_colors_[index]) {
            std::vector<Rgba> means;
            for (const std::uint32_t face : parts[index].faces) {
                means.push_back(
                    meanColor((*face_colors_)[face], geometry_->faces().corners[face].count));
            }
            drawn_colors_[index] = std::make_shared<const std::vector<Rgba>>(std::move(means));
        }
        drawn.push_back({.mesh = parts[index].mesh,
                         .face_colors = drawn_colors_[index],
                         .tint = toRgba(face_colors_ ? kWhite : color_),
                         .appearance = appearances[parts[index].appearance]});
    }
    return drawn;
}

void ModelObject::setAppearance(std::size_t face, const Appearance& appearance) {
    ModelGeometry& geometry = editGeometry();

    // Now and then, drop those that no face has any longer.
    if (appearances.size() > 2 * faceCount()) {
        const std::vector<Appearance> old = std::exchange(appearances, {});
        for (std::size_t other = 0; other < faceCount(); ++other) {
            geometry.setAppearance(
                other, indexOfAppearance(appearances, old[geometry.faces().appearanceOf(other)]));
        }
    }
    geometry.setAppearance(face, indexOfAppearance(appearances, appearance));
}

void ModelObject::bake(const Affine& map) {
    editGeometry().transform(map);
    placement_ = {};
}

ModelGeometry& ModelObject::editGeometry() {
    if (geometry_.use_count() > 1) {
        geometry_ = std::make_shared<ModelGeometry>(*geometry_);
    }
    drawn_colors_.clear();
    return *geometry_;
}

}  // namespace kouten::graphics3d
