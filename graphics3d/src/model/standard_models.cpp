#include "graphics3d/src/model/standard_models.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/models/shapes.h>

#include "graphics3d/src/model/mesh_models.h"
#include "graphics3d/src/motion.h"

namespace kouten::graphics3d {
namespace {

/// A standard model of this many faces takes gigabytes to draw. More is taken for a mistake.
constexpr double kMaxStandardFaces = 5e6;

void checkStandardFaceCount(const Call& call, const Recipe& recipe) {
    const auto [a, b, c] = recipe.divisions;
    const Vec3 n = glm::max(Vec3(a, b, c), 1.0);
    double faces = n.x * n.y;
    if (recipe.shape == Recipe::Shape::Box) {
        faces = 2 * (n.x * n.y + n.y * n.z + n.z * n.x);
    } else if (recipe.shape == Recipe::Shape::Cylinder) {
        faces += 2 * n.x;
    } else if (recipe.shape == Recipe::Shape::Cone) {
        faces += n.x;
    }
    if (faces > kMaxStandardFaces) {
        call.fail(fmt::format("so many divisions give {:.0f} faces, and the most is {:.0f}", faces,
                              kMaxStandardFaces));
    }
}

Mesh standardMesh(const Recipe& recipe, const Vec3& size) {
    const int slices = recipe.divisions[0];
    const int bands = recipe.divisions[1];
    switch (recipe.shape) {
        case Recipe::Shape::Box:
            return makeBox(size, recipe.divisions);
        case Recipe::Shape::Sphere:
            return makeSphere(size, slices, bands);
        case Recipe::Shape::Tube:
            return makeCylinder(size, size.z, slices, bands, Ends::Open);
        case Recipe::Shape::Cylinder:
            return makeCylinder(size, size.z, slices, bands, Ends::Closed);
        case Recipe::Shape::Shade:
            return makeCone(size, size.z, slices, bands, Ends::Open);
        case Recipe::Shape::Cone:
            return makeCone(size, size.z, slices, bands, Ends::Closed);
        case Recipe::Shape::Disk:
            return makeDisk(size, slices);
        case Recipe::Shape::Axis:
            break;
    }
    return makeAxes(size);
}

}  // namespace

ModelFaces standardFaces(const Call& call, const Recipe& recipe, const Vec3& size) {
    call.finite(size, "the size");
    checkStandardFaceCount(call, recipe);

    // The shapes take only positive sizes. So a length that is not is made as long as the longest,
    // which keeps an arrow's proportions, and is then flattened or mirrored.
    const double longest = std::max({std::abs(size.x), std::abs(size.y), std::abs(size.z)});
    Vec3 made = glm::abs(size);
    for (int axis = 0; axis < 3; ++axis) {
        if (made[axis] < 1 / kMaxCoordinate) {
            made[axis] = std::max(longest, 1 / kMaxCoordinate);
        }
    }
    const Affine fit = scaling(call, size / made);
    const bool is_mirrored = ((size.x < 0) != (size.y < 0)) != (size.z < 0);

    const Mesh mesh = call.guard([&] { return standardMesh(recipe, made); });
    ModelFaces faces;
    for (const MeshFace& face : facesOfMesh(mesh)) {
        // As in the original, a face at a pole is a quadrangle too.
        Corners corners = Corners{face.cornersOf(mesh).points, 4}.mapped(fit);
        if (is_mirrored) {
            corners.points = reverseWinding(corners.points, corners.count);
        }
        faces.corners.push_back(corners);
    }
    return faces;
}

ModelObject standardModel(const Call& call, const Recipe& recipe, const Vec3& size) {
    ModelObject model(standardFaces(call, recipe, size));
    model.recipe = recipe;
    if (recipe.shape == Recipe::Shape::Axis) {
        const Mesh axes = makeAxes();
        copyMeshColors(axes, facesOfMesh(axes), model);
        model.appearances = {
            {.ambient = 0, .diffuse = 0, .diffractive = 0, .specular = 0, .emissive = 1}};
    }
    return model;
}

}  // namespace kouten::graphics3d
