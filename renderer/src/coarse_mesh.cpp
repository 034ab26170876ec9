#include "renderer/src/coarse_mesh.h"

#include <unordered_map>

#include <glm/ext/vector_double4.hpp>
#include <glm/ext/vector_uint3.hpp>

namespace kouten::detail {

PackedMesh coarsen(const PackedMesh& mesh, std::span<const PackedVertex> vertices,
                   unsigned cells_across) {
    // For each cell, the sum of its vertices' positions and, in w, their number.
    std::unordered_map<unsigned, glm::dvec4> cells;
    std::vector<const glm::dvec4*> cell_of;
    cell_of.reserve(vertices.size());
    for (const PackedVertex& vertex : vertices) {
        const Vec3 position = vertex.position.high;
        const glm::uvec3 place(
            glm::clamp((position + 1.0) * (cells_across / 2.0), 0.0, cells_across - 1.0));
        glm::dvec4& cell =
            cells.try_emplace((place.z * cells_across + place.y) * cells_across + place.x, 0)
                .first->second;
        cell += glm::dvec4(position, 1);
        cell_of.push_back(&cell);
    }

    PackedMesh coarse{.origin = mesh.origin, .scale = mesh.scale, .extent = mesh.extent};
    std::vector<std::uint32_t> new_index(vertices.size(), kNoIndex);
    const auto keep = [&](std::uint32_t vertex) {
        if (new_index[vertex] == kNoIndex) {
            new_index[vertex] = static_cast<std::uint32_t>(coarse.vertices.size());
            const glm::dvec4& cell = *cell_of[vertex];
            coarse.vertices.emplace_back(vertices[vertex]).position =
                SplitVector(Vec3(cell) / cell.w);
        }
        return new_index[vertex];
    };
    for (const Batch& batch : mesh.batches) {
        Batch& kept = coarse.batches.emplace_back(batch);
        kept.first = coarse.triangles.size();
        for (std::size_t i = batch.first; i < batch.first + batch.count; ++i) {
            const auto [a, b, c] = mesh.triangles[i];
            if (cell_of[a] != cell_of[b] && cell_of[b] != cell_of[c] && cell_of[c] != cell_of[a]) {
                coarse.triangles.push_back({keep(a), keep(b), keep(c)});
                coarse.centers.push_back(mesh.centers[i]);
            }
        }
        kept.count = coarse.triangles.size() - kept.first;
    }
    return coarse;
}

}  // namespace kouten::detail
