#pragma once

// From the triangles of a mesh to the faces of a model.

#include <array>
#include <vector>

#include <kouten/models/mesh.h>

#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {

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

std::vector<MeshFace> facesOfMesh(const Mesh& mesh);

/// Keeps the mesh's colours, opacities and textures.
ModelObject modelOfMesh(const Mesh& mesh);

}  // namespace kouten::graphics3d
