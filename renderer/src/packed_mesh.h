#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

namespace kouten::detail {

/// The nearest levels.
Pixel toPixel(const Rgba& color);

/// A vector whose coordinates are at most 1, to 48 bits, as the sum of two in float.
struct SplitVector {
    SplitVector() = default;

    explicit SplitVector(const Vec3& v);

    glm::vec3 high{0};
    glm::vec3 low{0};
};

struct PackedVertex {
    SplitVector position;

    /// Zero where the shading is flat.
    glm::vec3 normal{0};

    glm::vec2 texture_coordinate{0};
    Pixel color{255, 255, 255, 255};
};

/// A run of triangles that are drawn alike.
struct Batch {
    std::size_t first = 0;
    std::size_t count = 0;

    /// An index into the mesh's materials, or 0 if it has none.
    std::uint32_t material = 0;

    bool has_texture_coordinates = false;
    bool has_translucent_faces = false;

    /// The mean of its triangles' centres.
    glm::vec3 center{0};
};

/// A mesh in the form that the graphics card takes. Its coordinates are (position - origin) /
/// scale, which are within `extent` of zero, and at most 1.
struct PackedMesh {
    Vec3 origin{0};
    double scale = 1;
    Vec3 extent{0};

    std::vector<PackedVertex> vertices;

    /// In a wireframe each stands for its first edge alone, and its third corner tells its side.
    std::vector<TriangleIndices> triangles;

    /// Of each triangle, for sorting by depth.
    std::vector<glm::vec3> centers;

    std::vector<Batch> batches;
};

/// Packs a surface's mesh and face colours, filled or as a wireframe.
/// Throws Error for an index out of range, or a list of the wrong length.
PackedMesh packMesh(const Surface& surface);

}  // namespace kouten::detail
