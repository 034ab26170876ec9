#include "renderer/src/mesh_pool.h"

#include <algorithm>
#include <array>
#include <utility>

namespace kouten::detail {
namespace {

using PooledTriangle = std::array<PooledVertex, 3>;

/// Does what mesh.vert does.
PooledVertex placeVertex(const PackedVertex& vertex, const PackedInstance& instance,
                         const Rgba& color) {
    const glm::vec3 from_anchor =
        (vertex.position.high - instance.anchor.high) + (vertex.position.low - instance.anchor.low);
    const Rgba levels(vertex.color[0], vertex.color[1], vertex.color[2], vertex.color[3]);
    return {.position = instance.linear * from_anchor + instance.offset,
            .normal = instance.normal_matrix * vertex.normal,
            .texture_coordinate = vertex.texture_coordinate,
            .color = color * instance.tint * (levels / 255.0F)};
}

void placeTriangles(const MeshDraw& draw, const PackedInstance& instance,
                    std::vector<PooledTriangle>& triangles) {
    const PackedMesh& mesh = draw.mesh->packed;
    for (const TriangleIndices& corners :
         std::span(mesh.triangles).subspan(draw.batch.first, draw.batch.count)) {
        PooledTriangle& triangle = triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            triangle[i] = placeVertex(mesh.vertices[corners[i]], instance, draw.color);
        }
        if (draw.mirrored) {
            std::swap(triangle[0], triangle[1]);
        }
    }
}

/// Backs come before fronts, and each from far to near.
void sortForBlending(std::vector<PooledTriangle>& triangles, const View& view) {
    std::ranges::stable_sort(triangles, std::greater(), [&](const PooledTriangle& triangle) {
        const Vec3 a = triangle[0].position;
        const Vec3 b = triangle[1].position;
        const Vec3 c = triangle[2].position;
        const bool is_back = glm::dot(glm::cross(b - a, c - a), view.sightTo(a)) > 0;
        return std::pair(is_back, view.distanceTo((a + b + c) / 3.0));
    });
}

void poolDraws(std::vector<MeshDraw>& draws, bool is_blended, const View& view, MeshQueue& queue) {
    std::vector<MeshDraw> joined;
    std::vector<PooledTriangle> triangles;
    for (const MeshDraw& draw : draws) {
        if (draw.mesh->buffers) {
            joined.push_back(draw);
            continue;
        }

        triangles.clear();
        for (std::size_t i = 0; i < draw.instance_count; ++i) {
            placeTriangles(draw, queue.instances[draw.first_instance + i], triangles);
        }
        if (is_blended) {
            sortForBlending(triangles, view);
        }

        if (joined.empty() || joined.back().mesh != nullptr || joined.back().look != draw.look) {
            joined.push_back({.batch = {.first = queue.pool.size() / 3}, .look = draw.look});
        }
        joined.back().batch.count += triangles.size();
        for (const PooledTriangle& triangle : triangles) {
            queue.pool.insert(queue.pool.end(), triangle.begin(), triangle.end());
        }
    }
    draws = std::move(joined);
}

}  // namespace

void poolSmallDraws(MeshQueue& queue, const View& view) {
    poolDraws(queue.opaque, false, view, queue);
    poolDraws(queue.partly_opaque, false, view, queue);
    poolDraws(queue.translucent, true, view, queue);
}

}  // namespace kouten::detail
