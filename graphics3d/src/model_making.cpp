#include "graphics3d/src/model_making.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <kouten/graphics3d/models.h>
#include <kouten/models/shapes.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/motion.h"

namespace kouten::graphics3d {
namespace {

/// A standard model of this many faces takes gigabytes to draw. More is taken for a mistake.
constexpr double kMaxStandardFaces = 5e6;

/// How many appearances a grouped polygon is compared with before it gets one of its own.
constexpr std::size_t kRecentAppearances = 32;

/// One triangle of a mesh, or two in a row that were cut from one quad along its first diagonal.
struct MeshFace {
    std::size_t triangle = 0;
    bool is_quad = false;

    /// Picks its corners from any of the mesh's lists of indices. A triangle repeats its first.
    std::array<std::uint32_t, 4> cornersIn(const std::vector<TriangleIndices>& list) const {
        const auto& [a, b, c] = list[triangle];
        return {a, b, c, is_quad ? list[triangle + 1][2] : a};
    }

    Corners cornersOf(const Mesh& mesh) const {
        const auto [a, b, c, d] = cornersIn(mesh.triangles);
        return {{mesh.positions[a], mesh.positions[b], mesh.positions[c], mesh.positions[d]},
                is_quad ? 4U : 3U};
    }
};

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

Pixel toPixel(const Color& color, float opacity) {
    const auto level = [](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
    };
    return {level(color.r), level(color.g), level(color.b), level(opacity)};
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

/// Null if no material has a texture.
std::shared_ptr<const Texturing> texturingOf(const Mesh& mesh, std::span<const MeshFace> faces) {
    Texturing texturing{.coordinates = mesh.texture_coordinates};
    bool has_texture = false;
    for (const Material& material : mesh.materials) {
        texturing.materials.push_back({.diffuse = Color(1), .texture = material.texture});
        has_texture = has_texture || !material.texture.empty();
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

ModelFaces facesOfVertices(const Call& call, const Array2<double>& vertices, int format) {
    ModelFaces faces;
    const auto add = [&](auto... indices) {
        faces.corners.push_back(cornersAt(call, {call.triple(vertices[indices])...}));
    };
    const auto check_multiple = [&](std::size_t corners) {
        if (vertices.size() % corners != 0) {
            call.fail(fmt::format("this list needs {} vertices for each face, but has {} in all",
                                  corners, vertices.size()));
        }
    };

    switch (format) {
        case TRIANGLE_LIST:
            check_multiple(3);
            for (std::size_t i = 0; i < vertices.size(); i += 3) {
                add(i, i + 1, i + 2);
            }
            break;
        case QUADRANGLE_LIST:
            check_multiple(4);
            for (std::size_t i = 0; i < vertices.size(); i += 4) {
                add(i, i + 1, i + 2, i + 3);
            }
            break;
        case TRIANGLE_STRIP:
            // Every other face swaps two corners, so that all have the same front.
            for (std::size_t i = 0; i + 2 < vertices.size(); ++i) {
                add(i, i + 1 + i % 2, i + 2 - i % 2);
            }
            break;
        case TRIANGLE_FAN:
            for (std::size_t i = 0; i + 2 < vertices.size(); ++i) {
                add(0, i + 1, i + 2);
            }
            break;
        default:
            call.fail(fmt::format(
                "an array of [index][xyz] is a TRIANGLE_LIST, TRIANGLE_STRIP, TRIANGLE_FAN or "
                "QUADRANGLE_LIST, not format {}",
                format));
    }
    return faces;
}

ModelFaces facesOfVertices(const Call& call, const Array3<double>& vertices, int format) {
    if (format != QUADRANGLE_GRID) {
        call.fail(
            fmt::format("an array of [i][j][xyz] is a QUADRANGLE_GRID, not format {}", format));
    }

    ModelFaces faces;
    for (std::size_t i = 0; i + 1 < vertices.size(); ++i) {
        const Array2<double>& row = vertices[i];
        const Array2<double>& next = vertices[i + 1];
        if (next.size() != row.size()) {
            call.fail(fmt::format("row {} of the grid has {} vertices, but row {} has {}", i + 1,
                                  next.size(), i, row.size()));
        }
        for (std::size_t j = 0; j + 1 < row.size(); ++j) {
            faces.corners.push_back(
                cornersAt(call, {call.triple(row[j]), call.triple(row[j + 1]),
                                 call.triple(next[j + 1]), call.triple(next[j])}));
        }
    }
    return faces;
}

ModelObject modelOfPolygons(const Call& call, std::span<const int> polygons) {
    ModelFaces faces;
    std::vector<Appearance> appearances;
    for (const int id : polygons) {
        const auto& polygon = call.get<PolygonObject>(id);
        if (polygon.mark) {
            faces.marks[faces.corners.size()] = *polygon.mark;
        }
        faces.corners.push_back(polygon.corners);
        faces.appearances.push_back(indexOfAppearance(appearances, polygon.appearance));
    }

    ModelObject model(std::move(faces));
    if (!appearances.empty()) {
        model.appearances = std::move(appearances);
    }
    for (std::size_t face = 0; face < polygons.size(); ++face) {
        model.setColors(face, call.get<PolygonObject>(polygons[face]).colors);
    }
    return model;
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
