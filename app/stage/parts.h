#pragma once

#include <cstdint>
#include <vector>

#include <kouten/collision/collider.h>
#include <kouten/models/mesh.h>

namespace kouten::app {

/// A part of a mesh, as a model of its own.
struct MeshPart {
    /// An index into Mesh::parts.
    std::uint32_t part;

    /// For each of the collider's triangles, the mesh's.
    std::vector<std::uint32_t> triangles;

    Collider collider;
};

/// The parts that have faces, in order.
std::vector<MeshPart> splitIntoParts(const Mesh& mesh, const ColliderOptions& options);

}  // namespace kouten::app
