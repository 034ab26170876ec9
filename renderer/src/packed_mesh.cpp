#include "renderer/src/packed_mesh.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

void requireOfMesh(bool holds, const char* what) {
    if (!holds) {
        throw Error(fmt::format("cannot draw a mesh whose {} do not fit the rest of it", what));
    }
}

/// Checks what packing relies on. Corners whose normal or texture coordinate is out of range
/// simply have none.
void checkDrawable(const Surface& surface) {
    const Mesh& mesh = *surface.mesh;
    const auto is_empty_or = [](const auto& list, std::size_t size) {
        return list.empty() || list.size() == size;
    };
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            requireOfMesh(corner < mesh.positions.size(), "triangles");
            requireOfMesh(isValidPoint(mesh.positions[corner]), "positions");
        }
    }
    requireOfMesh(is_empty_or(mesh.triangle_faces, mesh.triangles.size()), "faces");
    for (const std::uint32_t face : mesh.triangle_faces) {
        requireOfMesh(face < mesh.faces.size(), "faces");
        requireOfMesh(mesh.faces[face].material < std::max<std::size_t>(mesh.materials.size(), 1),
                      "materials");
    }
    requireOfMesh(is_empty_or(mesh.colors, mesh.positions.size()), "colours");
    requireOfMesh(is_empty_or(mesh.triangle_normals, mesh.triangles.size()), "normals");
    requireOfMesh(is_empty_or(mesh.triangle_texture_coordinates, mesh.triangles.size()),
                  "texture coordinates");
    const std::size_t faces =
        mesh.triangle_faces.empty() ? mesh.triangles.size() : mesh.faces.size();
    requireOfMesh(!surface.face_colors || surface.face_colors->size() == faces, "face colours");
}

/// A triangle's entry in a list of indices, if all three of them are below `limit`.
const TriangleIndices* findIndices(std::span<const TriangleIndices> list, std::size_t triangle,
                                   std::size_t limit) {
    return !list.empty() && std::ranges::max(list[triangle]) < limit ? &list[triangle] : nullptr;
}

/// What a corner has besides its position. Corners that agree in it share a vertex.
struct CornerKey {
    std::uint32_t normal = kNoIndex;
    std::uint32_t smoothing_group = 0;
    std::uint32_t texture_coordinate = kNoIndex;
    Pixel color{255, 255, 255, 255};

    bool operator==(const CornerKey&) const = default;
};

class MeshPacker {
public:
    explicit MeshPacker(const Surface& surface)
        : surface_(surface),
          mesh_(*surface.mesh),
          latest_vertex_(mesh_.positions.size(), kNoIndex) {}

    PackedMesh pack() && {
        measure();
        sumSmoothNormals();

        std::map<std::pair<std::uint32_t, bool>, std::vector<std::size_t>> alike;
        for (std::size_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
            alike[{faceOf(triangle).material, textureIndices(triangle) != nullptr}].push_back(
                triangle);
        }
        for (const auto& [key, triangles] : alike) {
            addBatch({.material = key.first, .has_texture_coordinates = key.second}, triangles);
        }
        return std::move(packed_);
    }

private:
    /// A mesh without faces counts each triangle as one.
    std::size_t faceIndexOf(std::size_t triangle) const {
        return mesh_.triangle_faces.empty() ? triangle : mesh_.triangle_faces[triangle];
    }

    Face faceOf(std::size_t triangle) const {
        return mesh_.triangle_faces.empty() ? Face{} : mesh_.faces[faceIndexOf(triangle)];
    }

    const TriangleIndices* normalIndices(std::size_t triangle) const {
        return findIndices(mesh_.triangle_normals, triangle, mesh_.normals.size());
    }

    const TriangleIndices* textureIndices(std::size_t triangle) const {
        return findIndices(mesh_.triangle_texture_coordinates, triangle,
                           mesh_.texture_coordinates.size());
    }

    Vec3 packedPosition(std::uint32_t index) const {
        return (mesh_.positions[index] - packed_.origin) / packed_.scale;
    }

    void measure() {
        Vec3 low(kInfinity);
        Vec3 high(-kInfinity);
        for (const TriangleIndices& triangle : mesh_.triangles) {
            for (const std::uint32_t corner : triangle) {
                low = glm::min(low, mesh_.positions[corner]);
                high = glm::max(high, mesh_.positions[corner]);
            }
        }
        if (!mesh_.triangles.empty() && low != high) {
            packed_.origin = (low + high) / 2.0;
            packed_.scale = largestMagnitude(high - low) / 2;
            packed_.extent = (high - low) / (2 * packed_.scale);
        }
    }

    /// The normal of a smoothing group at a position, made zero when first asked for.
    glm::vec3& smoothNormal(std::uint32_t position, std::uint32_t group) {
        smooth_normals_.resize(mesh_.positions.size());
        auto& groups = smooth_normals_[position];
        const auto found = std::ranges::find(groups, group, &GroupNormal::first);
        return found != groups.end() ? found->second : groups.emplace_back(group, 0).second;
    }

    /// Weighs each triangle by its angle, so that the cutting up of a face makes no difference.
    void sumSmoothNormals() {
        for (std::size_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
            const std::uint32_t group = faceOf(triangle).smoothing_group;
            if (group == 0 || normalIndices(triangle) != nullptr) {
                continue;
            }
            TriangleIndices corners = mesh_.triangles[triangle];
            for (int turn = 0; turn < 3; ++turn) {
                const Vec3 a = packedPosition(corners[1]) - packedPosition(corners[0]);
                const Vec3 b = packedPosition(corners[2]) - packedPosition(corners[0]);
                const Vec3 normal = glm::cross(a, b);
                if (const double sine = glm::length(normal); sine > 0) {
                    const double angle = std::atan2(sine, glm::dot(a, b));
                    smoothNormal(corners[0], group) += glm::vec3(normal * (angle / sine));
                }
                corners = {corners[1], corners[2], corners[0]};
            }
        }
    }

    CornerKey keyOf(std::size_t triangle, std::size_t corner) const {
        CornerKey key;
        if (const TriangleIndices* normals = normalIndices(triangle)) {
            key.normal = (*normals)[corner];
        } else {
            key.smoothing_group = faceOf(triangle).smoothing_group;
        }
        if (const TriangleIndices* coordinates = textureIndices(triangle)) {
            key.texture_coordinate = (*coordinates)[corner];
        }
        if (surface_.face_colors) {
            key.color = toPixel((*surface_.face_colors)[faceIndexOf(triangle)]);
        } else if (!mesh_.colors.empty()) {
            key.color = toPixel({mesh_.colors[mesh_.triangles[triangle][corner]], 1});
        }
        return key;
    }

    std::uint32_t vertexOf(std::size_t triangle, std::size_t corner) {
        // Sharing only saves memory, so the hub of a huge fan is not searched to the end.
        constexpr int kMostTries = 16;

        const std::uint32_t position = mesh_.triangles[triangle][corner];
        const CornerKey key = keyOf(triangle, corner);
        std::uint32_t known = latest_vertex_[position];
        for (int tries = 0; tries < kMostTries && known != kNoIndex; ++tries) {
            if (keys_[known] == key) {
                return known;
            }
            known = earlier_vertex_[known];
        }

        PackedVertex vertex{.position = SplitVector(packedPosition(position)), .color = key.color};
        if (key.normal != kNoIndex) {
            vertex.normal = mesh_.normals[key.normal];
        } else if (key.smoothing_group != 0) {
            vertex.normal = smoothNormal(position, key.smoothing_group);
        }
        const Vec3 unit_normal = unitVector(vertex.normal);
        vertex.normal = isFinite(unit_normal) ? unit_normal : Vec3(0);
        if (key.texture_coordinate != kNoIndex) {
            vertex.texture_coordinate = mesh_.texture_coordinates[key.texture_coordinate];
        }

        const auto index = static_cast<std::uint32_t>(packed_.vertices.size());
        packed_.vertices.push_back(vertex);
        keys_.push_back(key);
        earlier_vertex_.push_back(std::exchange(latest_vertex_[position], index));
        return index;
    }

    void addTriangle(std::size_t triangle, std::size_t first_corner = 0) {
        TriangleIndices vertices{};
        glm::vec3 sum(0);
        for (std::size_t i = 0; i < 3; ++i) {
            vertices[i] = vertexOf(triangle, (first_corner + i) % 3);
            sum += packed_.vertices[vertices[i]].position.high;
        }
        packed_.triangles.push_back(vertices);
        packed_.centers.push_back(sum / 3.0F);
    }

    /// Adds the edges of faces, but not the cuts that made triangles of them.
    void addEdges(std::span<const std::size_t> triangles) {
        const auto edge_of = [&](std::size_t triangle, std::size_t from, std::size_t to) {
            const TriangleIndices& corners = mesh_.triangles[triangle];
            return std::array<std::size_t, 3>{faceIndexOf(triangle), corners[from], corners[to]};
        };
        std::vector<std::array<std::size_t, 3>> edges;
        for (const std::size_t triangle : triangles) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                edges.push_back(edge_of(triangle, corner, (corner + 1) % 3));
            }
        }
        std::ranges::sort(edges);

        for (const std::size_t triangle : triangles) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (!std::ranges::binary_search(edges,
                                                edge_of(triangle, (corner + 1) % 3, corner))) {
                    addTriangle(triangle, corner);
                }
            }
        }
    }

    void addBatch(Batch batch, std::span<const std::size_t> triangles) {
        batch.first = packed_.triangles.size();
        if (surface_.wireframe) {
            addEdges(triangles);
        } else {
            std::ranges::for_each(triangles, [&](std::size_t triangle) { addTriangle(triangle); });
        }
        batch.count = packed_.triangles.size() - batch.first;

        Vec3 center(0);
        for (std::size_t i = batch.first; i < packed_.triangles.size(); ++i) {
            center += Vec3(packed_.centers[i]) / static_cast<double>(batch.count);
            batch.has_translucent_faces |= packed_.vertices[packed_.triangles[i][0]].color[3] < 255;
        }
        batch.center = center;
        packed_.batches.push_back(batch);
    }

    using GroupNormal = std::pair<std::uint32_t, glm::vec3>;

    const Surface& surface_;
    const Mesh& mesh_;
    PackedMesh packed_;
    std::vector<std::vector<GroupNormal>> smooth_normals_;

    // The vertices of a position form a chain, from the latest back.
    std::vector<std::uint32_t> latest_vertex_;
    std::vector<std::uint32_t> earlier_vertex_;
    std::vector<CornerKey> keys_;
};

}  // namespace

Pixel toPixel(const Rgba& color) {
    const Rgba levels = glm::clamp(color, 0.0F, 1.0F) * 255.0F;
    const auto nearest = [](float level) { return static_cast<std::uint8_t>(std::lround(level)); };
    return {nearest(levels.r), nearest(levels.g), nearest(levels.b), nearest(levels.a)};
}

SplitVector::SplitVector(const Vec3& v) {
    // Multiples of 2^-23 up to 1 are floats, and so are their differences.
    const Vec3 rounded = glm::round(v * 0x1p23) * 0x1p-23;
    high = rounded;
    low = v - rounded;
}

PackedMesh packMesh(const Surface& surface) {
    checkDrawable(surface);
    return MeshPacker(surface).pack();
}

}  // namespace kouten::detail
