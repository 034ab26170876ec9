#include "graphics3d/src/model/standard_models.h"

#include <algorithm>
#include <cmath>

#include <optional>
#include <utility>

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
        default:
            return makeDisk(size, slices);
    }
}

/// The corners of a face of a round shape, from the one on its axis. Empty if there is none.
std::optional<Triangle> fromCornerOnAxis(const Corners& corners) {
    Triangle triangle{corners.points[0], corners.points[1], corners.points[2]};
    const auto center =
        std::ranges::find_if(triangle, [](const Vec3& p) { return p.x == 0 && p.y == 0; });
    if (corners.count != 3 || center == triangle.end()) {
        return std::nullopt;
    }
    std::rotate(triangle.begin(), center, triangle.end());
    return triangle;
}

/// Makes every face a quadrangle, with the faces and their corners in the original's order.
std::vector<Corners> inOriginalOrder(const Mesh& mesh, Recipe::Shape shape) {
    const bool is_pointed = shape == Recipe::Shape::Cone || shape == Recipe::Shape::Shade;
    const bool has_lids = shape == Recipe::Shape::Cone || shape == Recipe::Shape::Cylinder;

    std::vector<Corners> faces;
    std::vector<Corners> bottom;
    for (const MeshFace& face : facesOfMesh(mesh)) {
        const Corners corners = face.cornersOf(mesh);
        const auto& [a, b, c, d] = corners.points;
        const std::optional<Triangle> fan =
            is_pointed || has_lids ? fromCornerOnAxis(corners) : std::nullopt;
        if (!fan) {
            faces.push_back({is_pointed ? std::array{d, a, b, c} : corners.points, 4});
        } else if (const auto& [center, first, second] = *fan; center.z == 0) {
            bottom.push_back({{first, second, center, center}, 4});
        } else {
            faces.push_back({{center, first, second, is_pointed ? center : second}, 4});
        }
    }
    faces.insert(faces.end(), bottom.begin(), bottom.end());
    return faces;
}

constexpr std::size_t kLinesPerAxis = 10;
constexpr std::size_t kSidesPerTip = 4;

/// The lines of each axis from its tip inward, then a point of no size at each end, then the tips.
ModelFaces axisFaces(const Vec3& lengths) {
    constexpr double kTipStart = 0.8;
    constexpr double kTipRadius = 0.03;

    // For each axis, where its tip's first and second corners lie.
    constexpr std::array<std::array<Vec3, 2>, 3> kSpokes{
        {{Vec3(0, 0, -1), kAxisY}, {kAxisX, Vec3(0, 0, -1)}, {kAxisX, kAxisY}}};

    ModelFaces faces;
    const Mat3 ends(lengths.x, 0, 0, 0, lengths.y, 0, 0, 0, lengths.z);
    for (int axis = 0; axis < 3; ++axis) {
        const auto along = [&](std::size_t lines) {
            return ends[axis] * (kTipStart * static_cast<double>(lines) / kLinesPerAxis) + 0.0;
        };
        for (std::size_t line = kLinesPerAxis; line > 0; --line) {
            faces.marks[faces.corners.size()] = {Mark::Shape::Line, Vec2(0)};
            faces.corners.push_back({{along(line), along(line - 1)}, 2});
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        faces.marks[faces.corners.size()] = {Mark::Shape::Point, Vec2(0)};
        faces.corners.push_back({{ends[axis]}, 1});
    }
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 base = kTipStart * ends[axis];
        Vec3 first = kTipRadius * lengths[axis] * kSpokes[axis][0];
        Vec3 second = kTipRadius * std::abs(lengths[axis]) * kSpokes[axis][1];
        for (std::size_t side = 0; side < kSidesPerTip; ++side) {
            faces.corners.push_back(
                {{ends[axis], base + first + 0.0, base + second + 0.0, ends[axis]}, 4});
            first = std::exchange(second, -first);
        }
    }
    return faces;
}

void paintAxes(ModelObject& model) {
    std::size_t face = 0;
    for (const std::size_t count : {kLinesPerAxis, std::size_t{1}, kSidesPerTip}) {
        for (std::size_t index = 0; index < 3 * count; ++index) {
            Pixel color{0, 0, 0, 255};
            color[index / count] = 255;
            model.setColors(face++, allCorners(color));
        }
    }
    model.appearances = {{.ambient = 0,
                          .diffuse = 0,
                          .diffractive = 0,
                          .specular = 0,
                          .emissive = 1,
                          .cull_back = false}};
}

}  // namespace

ModelFaces standardFaces(const Call& call, const Recipe& recipe, const Vec3& size) {
    call.finite(size, "the size");
    if (recipe.shape == Recipe::Shape::Axis) {
        return axisFaces(size);
    }
    checkStandardFaceCount(call, recipe);

    // The shapes take only positive sizes. So a length that is not is made as long as the longest,
    // and is then flattened or mirrored.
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
    ModelFaces faces{.corners = inOriginalOrder(mesh, recipe.shape)};
    for (Corners& corners : faces.corners) {
        corners = corners.mapped(fit);
        if (is_mirrored) {
            corners.points = reverseWinding(corners.points, corners.count);
        }
    }
    return faces;
}

ModelObject standardModel(const Call& call, const Recipe& recipe, const Vec3& size) {
    ModelObject model(standardFaces(call, recipe, size));
    model.recipe = recipe;
    if (recipe.shape == Recipe::Shape::Axis) {
        paintAxes(model);
    }
    return model;
}

}  // namespace kouten::graphics3d
