#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <kouten/models/mesh.h>

namespace kouten::app {

/// A mesh to draw, in which each triangle is a flat face of its own.
inline std::shared_ptr<const Mesh> makePlainMesh(std::span<const Vec3> positions,
                                                 std::span<const TriangleIndices> triangles) {
    Mesh mesh{.positions = {positions.begin(), positions.end()},
              .triangles = {triangles.begin(), triangles.end()},
              .faces = std::vector<Face>(triangles.size()),
              .parts = {""},
              .materials = {Material()}};
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        mesh.triangle_faces.push_back(face);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// The same from three corners for each triangle.
inline std::shared_ptr<const Mesh> makePlainMesh(std::span<const Vec3> corners) {
    std::vector<TriangleIndices> triangles;
    for (std::uint32_t first = 0; first < corners.size(); first += 3) {
        triangles.push_back({first, first + 1, first + 2});
    }
    return makePlainMesh(corners, triangles);
}

}  // namespace kouten::app
