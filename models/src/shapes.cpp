#include <kouten/models/shapes.h>

#include <algorithm>
#include <numbers>
#include <unordered_map>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/core/placement.h>

#include "core/src/geometry/vectors.h"

// Faces, and the corners of each, come in the order that VCSSL Graphics3D gives them.

namespace kouten {
namespace {

constexpr Face kFlatFace{.smoothing_group = 0};
constexpr Face kCurvedFace{.smoothing_group = 1};

void checkShapeSize(const Vec3& size, std::string_view what) {
    if (!isValidPoint(size) || std::min({size.x, size.y, size.z}) < 1 / kMaxCoordinate) {
        throw Error(fmt::format("{} must be between 1e-50 and 1e50", what));
    }
}

void checkQuadCount(double quads, std::string_view shape) {
    if (2 * quads > kMaxTriangles) {
        throw Error(fmt::format("{} so finely divided has more triangles than a model may", shape));
    }
}

void checkRoundDivisions(int slices, int bands, int min_bands, std::string_view shape) {
    if (slices < 3) {
        throw Error(fmt::format("{} needs at least 3 slices, not {}", shape, slices));
    }
    if (bands < min_bands) {
        throw Error(fmt::format("{} needs {} or more bands, not {}", shape, min_bands, bands));
    }
    checkQuadCount(slices * (bands + 1.0), shape);
}

Mesh emptyShape() {
    return {.parts = {""}, .materials = {Material()}};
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

/// Adds surfaces of revolution about Z to a mesh, mapped by `linear`.
class Lathe {
public:
    /// A circle of positions, or a pole, which has only one.
    struct Ring {
        std::uint32_t first;
        std::uint32_t count;

        std::uint32_t operator[](std::uint32_t slice) const { return first + slice % count; }
    };

    Lathe(Mesh& mesh, int slices, const Mat3& linear) : mesh_(mesh), linear_(linear) {
        for (int slice = 0; slice < slices; ++slice) {
            const double angle = 2 * std::numbers::pi * slice / slices;
            spokes_.push_back(Placement().rotated({0, 0, 1}, angle).directionToWorld({1, 0, 0}));
        }
    }

    Ring addRing(double radius, double height) {
        const Ring ring{static_cast<std::uint32_t>(mesh_.positions.size()),
                        radius == 0 ? 1 : static_cast<std::uint32_t>(spokes_.size())};
        for (std::uint32_t slice = 0; slice < ring.count; ++slice) {
            mesh_.positions.push_back(linear_ * (Vec3(0, 0, height) + radius * spokes_[slice]));
        }
        return ring;
    }

    /// Along the surface, `upper` is the ring that is nearer to the top pole.
    void addBand(const Ring& lower, const Ring& upper, const Face& face) {
        for (std::uint32_t slice = 0; slice < spokes_.size(); ++slice) {
            std::array corners{lower[slice], lower[slice + 1], upper[slice + 1], upper[slice]};
            if (upper.count == 1) {
                std::rotate(corners.begin(), corners.end() - 1, corners.end());
            }
            addQuad(mesh_, corners, face);
        }
    }

private:
    Mesh& mesh_;
    Mat3 linear_;
    std::vector<Vec3> spokes_;
};

/// The top's radii are those of the base, times `taper`.
Mesh makeFrustum(const Vec3& size, double taper, int slices, int bands, Ends ends) {
    Mesh mesh = emptyShape();
    Lathe lathe(mesh, slices, Placement().scaled(size).linear());

    const Lathe::Ring base = lathe.addRing(1, 0);
    Lathe::Ring top = base;
    for (int band = 1; band <= bands; ++band) {
        const double height = static_cast<double>(band) / bands;
        const Lathe::Ring next = lathe.addRing(1 - (1 - taper) * height, height);
        lathe.addBand(top, next, kCurvedFace);
        top = next;
    }

    if (ends == Ends::Closed) {
        lathe.addBand(lathe.addRing(0, 0), base, kFlatFace);
        if (taper > 0) {
            lathe.addBand(top, lathe.addRing(0, 1), kFlatFace);
        }
    }
    return mesh;
}

/// A side of the unit cube: its first corner, and the directions of its first two edges.
struct BoxSide {
    Vec3 start;
    Vec3 across;
    Vec3 along;
};

}  // namespace

Mesh makeAxes(const Vec3& lengths) {
    constexpr int kSlices = 24;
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
        Lathe lathe(mesh, kSlices, Mat3(unit[(axis + 1) % 3], unit[(axis + 2) % 3], unit[axis]));
        const double neck = lengths[axis] - head_length;
        const std::array rings{lathe.addRing(0, lengths[axis]), lathe.addRing(head_radius, neck),
                               lathe.addRing(shaft_radius, neck), lathe.addRing(shaft_radius, 0),
                               lathe.addRing(0, 0)};

        constexpr std::array<std::uint32_t, 4> kSmoothingGroups{1, 0, 2, 0};
        const auto part = static_cast<std::uint32_t>(axis);
        for (std::size_t band = 0; band < kSmoothingGroups.size(); ++band) {
            lathe.addBand(rings[band + 1], rings[band], {part, part, kSmoothingGroups[band]});
        }
    }
    return mesh;
}

Mesh makeBox(const Vec3& edges, const std::array<int, 3>& divisions) {
    checkShapeSize(edges, "a box's edges");
    const Vec3 cells(divisions[0], divisions[1], divisions[2]);
    if (std::min({cells.x, cells.y, cells.z}) < 1) {
        throw Error("a box needs at least 1 division along each axis");
    }
    checkQuadCount(2 * (cells.x * cells.y + cells.y * cells.z + cells.z * cells.x), "a box");

    // Sides share the positions along their edges. A node of the lattice has whole coordinates.
    Mesh mesh = emptyShape();
    std::unordered_map<double, std::uint32_t> indices;
    const auto index_of = [&](const Vec3& node) {
        const double key = (node.z * (cells.y + 1) + node.y) * (cells.x + 1) + node.x;
        const auto [entry, is_new] = indices.try_emplace(key, mesh.positions.size());
        if (is_new) {
            mesh.positions.push_back(edges * ((node - cells / 2.0) / cells));
        }
        return entry->second;
    };

    const std::array<BoxSide, 6> sides{{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                                        {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}},
                                        {{1, 0, 1}, {0, 0, -1}, {0, 1, 0}},
                                        {{0, 1, 1}, {0, 0, -1}, {0, -1, 0}},
                                        {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}},
                                        {{1, 1, 1}, {0, 0, -1}, {-1, 0, 0}}}};
    for (const auto& [start, across, along] : sides) {
        const auto rows = static_cast<int>(std::abs(glm::dot(along, cells)));
        const auto columns = static_cast<int>(std::abs(glm::dot(across, cells)));
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Vec3 node = start * cells + along * Vec3(row) + across * Vec3(column);
                addQuad(mesh,
                        {index_of(node), index_of(node + across), index_of(node + across + along),
                         index_of(node + along)},
                        kFlatFace);
            }
        }
    }
    return mesh;
}

Mesh makeSphere(const Vec3& radii, int slices, int bands) {
    checkShapeSize(radii, "a sphere's radii");
    checkRoundDivisions(slices, bands, 2, "a sphere");

    Mesh mesh = emptyShape();
    Lathe lathe(mesh, slices, Mat3(1));
    Lathe::Ring upper = lathe.addRing(0, 1);
    for (int band = 1; band <= bands; ++band) {
        // Half a turn is exact, so the last ring is a pole.
        const double angle = std::numbers::pi * band / bands;
        const Vec3 point = Placement().rotated({0, 1, 0}, angle).directionToWorld({0, 0, 1});
        const Lathe::Ring lower = lathe.addRing(point.x, point.z);
        lathe.addBand(lower, upper, kCurvedFace);
        upper = lower;
    }

    for (Vec3& position : mesh.positions) {
        mesh.normals.emplace_back(unitVector(position / radii));
        position *= radii;
    }
    mesh.triangle_normals = mesh.triangles;
    return mesh;
}

Mesh makeCylinder(const Vec2& radii, double height, int slices, int bands, Ends ends) {
    checkShapeSize({radii, height}, "a cylinder's radii and height");
    checkRoundDivisions(slices, bands, 1, "a cylinder");
    return makeFrustum({radii, height}, 1, slices, bands, ends);
}

Mesh makeCone(const Vec2& radii, double height, int slices, int bands, Ends ends) {
    checkShapeSize({radii, height}, "a cone's radii and height");
    checkRoundDivisions(slices, bands, 1, "a cone");
    return makeFrustum({radii, height}, 0, slices, bands, ends);
}

Mesh makeDisk(const Vec2& radii, int slices) {
    checkShapeSize({radii, 1}, "a disk's radii");
    checkRoundDivisions(slices, 0, 0, "a disk");

    Mesh mesh = emptyShape();
    Lathe lathe(mesh, slices, Placement().scaled({radii, 1}).linear());
    const Lathe::Ring center = lathe.addRing(0, 0);
    lathe.addBand(lathe.addRing(1, 0), center, kFlatFace);
    return mesh;
}

}  // namespace kouten
