#include "app/stage/parts.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/src/threads/parallel.h"

namespace kouten::app {

std::vector<MeshPart> splitIntoParts(const Mesh& mesh, const ColliderOptions& options) {
    std::vector<std::vector<std::uint32_t>> members(std::max<std::size_t>(mesh.parts.size(), 1));
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        members[mesh.parts.empty() ? 0 : mesh.faces[mesh.triangle_faces[triangle]].part].push_back(
            triangle);
    }

    std::vector<std::optional<Collider>> colliders(members.size());
    forEachBlock(members.size(), 1, options.threads, [&](std::size_t part, std::size_t /*end*/) {
        std::vector<TriangleIndices> triangles;
        triangles.reserve(members[part].size());
        for (const std::uint32_t triangle : members[part]) {
            triangles.push_back(mesh.triangles[triangle]);
        }
        if (!triangles.empty()) {
            colliders[part].emplace(mesh.positions, triangles, options);
        }
    });

    std::vector<MeshPart> parts;
    for (std::uint32_t part = 0; part < members.size(); ++part) {
        if (const std::optional<Collider>& collider = colliders[part]) {
            parts.push_back({part, std::move(members[part]), *collider});
        }
    }
    return parts;
}

}  // namespace kouten::app
