#include <kouten/models/shapes.h>

#include <algorithm>
#include <numbers>
#include <span>

#include <kouten/core/error.h>
#include <kouten/core/placement.h>

#include "core/src/vectors.h"

namespace kouten {
namespace {

void checkShapeSize(const Vec3& size, const std::string& what) {
    if (!isValidPoint(size) || std::min({size.x, size.y, size.z}) < 1 / kMaxCoordinate) {
        throw Error(what + " must be between 1e-50 and 1e50");
    }
}

/// A quad with a repeated corner, as at a pole, gives one triangle.
void addQuad(Mesh& mesh, const std::array<std::uint32_t, 4>& corners, const Face& face) {
    const auto& [a, b, c, d] = corners;
    for (const TriangleIndices& triangle : {TriangleIndices{a, b, c}, TriangleIndices{a, c, d}}) {
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] &&
            triangle[2] != triangle[0]) {
            mesh.triangles.push_back(triangle);
            mesh.triangle_faces.push_back(static_cast<std::uint32_t>(mesh.faces.size()));
        }
    }
    mesh.faces.push_back(face);
}

/// A point of the outline of a solid of revolution.
struct ProfilePoint {
    double radius;
    double height;

    /// That of the band below this point.
    std::uint32_t smoothing_group = 1;
};

/// Turns a profile about the Z axis, and maps the result by `linear`. The profile runs from the top
/// down, and only its two ends lie on the axis.
void addRevolved(Mesh& mesh, std::span<const ProfilePoint> profile, std::uint32_t slices,
                 const Mat3& linear, Face face) {
    std::vector<Vec3> spokes;
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
        const double angle = 2 * std::numbers::pi * slice / slices;
        spokes.push_back(Placement().rotated({0, 0, 1}, angle).directionToWorld({1, 0, 0}));
    }

    const auto top = static_cast<std::uint32_t>(mesh.positions.size());
    const auto bands = static_cast<std::uint32_t>(profile.size() - 1);
    for (std::uint32_t ring = 0; ring <= bands; ++ring) {
        const bool is_pole = ring == 0 || ring == bands;
        for (std::uint32_t slice = 0; slice < (is_pole ? 1 : slices); ++slice) {
            const Vec3 centre(0, 0, profile[ring].height);
            mesh.positions.push_back(linear * (centre + profile[ring].radius * spokes[slice]));
        }
    }

    const auto index = [&](std::uint32_t ring, std::uint32_t slice) {
        return ring == 0 ? top
                         : top + 1 + (ring - 1) * slices + (ring < bands ? slice % slices : 0);
    };
    for (std::uint32_t band = 0; band < bands; ++band) {
        face.smoothing_group = profile[band].smoothing_group;
        for (std::uint32_t slice = 0; slice < slices; ++slice) {
            addQuad(mesh,
                    {index(band, slice), index(band + 1, slice), index(band + 1, slice + 1),
                     index(band, slice + 1)},
                    face);
        }
    }
}

}  // namespace

Mesh makeAxes(const Vec3& lengths) {
    constexpr std::uint32_t kSlices = 24;
    checkShapeSize(lengths, "the lengths of the axes");

    Mesh mesh;
    mesh.parts = {"x", "y", "z"};
    mesh.materials = {{.name = "x", .diffuse = {1, 0, 0}},
                      {.name = "y", .diffuse = {0, 1, 0}},
                      {.name = "z", .diffuse = {0, 0, 1}}};

    // All three arrows have the same head, which must fit on the shortest.
    const double head_length = std::min({lengths.x, lengths.y, lengths.z}) / 5;
    const double head_radius = head_length / 4;
    const double shaft_radius = head_length / 12;

    const Mat3 unit(1);
    for (int axis = 0; axis < 3; ++axis) {
        const double neck = lengths[axis] - head_length;
        const std::array<ProfilePoint, 5> profile{{{0, lengths[axis], 1},
                                                   {head_radius, neck, 0},
                                                   {shaft_radius, neck, 2},
                                                   {shaft_radius, 0, 0},
                                                   {0, 0, 0}}};
        const Mat3 z_to_axis(unit[(axis + 1) % 3], unit[(axis + 2) % 3], unit[axis]);
        const auto part = static_cast<std::uint32_t>(axis);
        addRevolved(mesh, profile, kSlices, z_to_axis, {.part = part, .material = part});
    }
    return mesh;
}

Mesh makeBox(const Vec3& edges) {
    checkShapeSize(edges, "a box's edges");

    // Bits 0, 1 and 2 of a corner's index say whether it is on the positive side of x, y and z.
    constexpr std::array<std::array<std::uint32_t, 4>, 6> kSides{
        {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}, {0, 1, 5, 4}, {6, 7, 3, 2}}};

    Mesh mesh{.parts = {""}, .materials = {Material()}};
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.push_back(edges * (Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5));
    }
    for (const auto& side : kSides) {
        addQuad(mesh, side, {});
    }
    return mesh;
}

Mesh makeSphere(const Vec3& radii, int slices, int bands) {
    checkShapeSize(radii, "a sphere's radii");
    if (slices < 3 || bands < 2) {
        throw Error("a sphere needs at least 3 slices and 2 bands");
    }
    if (2.0 * slices * bands > kMaxTriangles) {
        throw Error("a sphere of so many slices and bands has more triangles than a model may");
    }

    std::vector<ProfilePoint> profile;
    for (int ring = 0; ring <= bands; ++ring) {
        const double angle = std::numbers::pi * ring / bands;
        const Vec3 point = Placement().rotated({0, 1, 0}, angle).directionToWorld({0, 0, 1});
        profile.push_back({point.x, point.z});
    }

    Mesh mesh{.parts = {""}, .materials = {Material()}};
    addRevolved(mesh, profile, slices, Mat3(1), {});
    for (Vec3& position : mesh.positions) {
        mesh.normals.emplace_back(unitVector(position / radii));
        position *= radii;
    }
    mesh.triangle_normals = mesh.triangles;
    return mesh;
}

}  // namespace kouten
