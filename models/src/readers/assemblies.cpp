#include "models/src/readers/assemblies.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"
#include "models/src/readers/mesh_builder.h"

namespace kouten::readers {
namespace {

/// Joins meshes, each under a transform that may mirror or flatten it.
class MeshJoiner {
public:
    explicit MeshJoiner(const Reading& reading) : reading_(reading) {}

    /// The meshes that are appended from here on are of this part.
    void startPart(const std::string& name) { whole_.parts.push_back(name); }

    void append(const Mesh& mesh, const Mat4& transform) {
        reading_.checkLimit(whole_.positions.size() + mesh.positions.size(), kMaxVertices,
                            "vertices");
        const Mat3 linear(transform);
        const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
        const bool mirrors = glm::dot(linear[0], cofactors[0]) < 0;

        appendColors(mesh);
        appendIndices(whole_.triangle_normals, mesh.triangle_normals, whole_.normals.size(),
                      mirrors);
        appendIndices(whole_.triangle_texture_coordinates, mesh.triangle_texture_coordinates,
                      whole_.texture_coordinates.size(), mirrors);
        appendIndices(whole_.triangles, mesh.triangles, whole_.positions.size(), mirrors);
        appendFaces(mesh);

        for (const Vec3& position : mesh.positions) {
            whole_.positions.push_back(linear * position + Vec3(transform[3]));
            if (!isValidPoint(whole_.positions.back())) {
                reading_.refuse(fmt::format("the node {} puts a vertex beyond the limit of 1e50",
                                            quote(whole_.parts.back())));
            }
        }
        for (const glm::vec3& normal : mesh.normals) {
            whole_.normals.push_back(validNormal(cofactors * Vec3(mirrors ? -normal : normal)));
        }
        whole_.texture_coordinates.insert(whole_.texture_coordinates.end(),
                                          mesh.texture_coordinates.begin(),
                                          mesh.texture_coordinates.end());
    }

    Mesh finish() {
        for (auto* list : {&whole_.triangle_normals, &whole_.triangle_texture_coordinates}) {
            list->resize(list->empty() ? 0 : whole_.triangles.size(), kNoIndices);
        }
        if (!whole_.colors.empty()) {
            colorByMaterial();
        }
        return std::move(whole_);
    }

private:
    static constexpr Color kNoColor{-1};

    /// A mirror image is wound the other way, so that it still faces outward.
    void appendIndices(std::vector<TriangleIndices>& list, const std::vector<TriangleIndices>& more,
                       std::size_t offset, bool mirrors) const {
        if (!more.empty()) {
            list.resize(whole_.triangles.size(), kNoIndices);
        }
        for (TriangleIndices triangle : more) {
            for (std::uint32_t& index : triangle) {
                index += index == kNoIndex ? 0 : static_cast<std::uint32_t>(offset);
            }
            std::swap(triangle[1], triangle[mirrors ? 2 : 1]);
            list.push_back(triangle);
        }
    }

    void appendColors(const Mesh& mesh) {
        if (!mesh.colors.empty()) {
            whole_.colors.resize(whole_.positions.size(), kNoColor);
            whole_.colors.insert(whole_.colors.end(), mesh.colors.begin(), mesh.colors.end());
        }
    }

    void appendFaces(const Mesh& mesh) {
        for (const std::uint32_t face : mesh.triangle_faces) {
            whole_.triangle_faces.push_back(face + static_cast<std::uint32_t>(whole_.faces.size()));
        }
        std::vector<std::uint32_t> materials(mesh.materials.size());
        std::ranges::transform(mesh.materials, materials.begin(),
                               [&](const Material& material) { return indexOf(material); });
        const auto part = static_cast<std::uint32_t>(whole_.parts.size() - 1);
        for (const Face& face : mesh.faces) {
            whole_.faces.push_back({part, materials[face.material], face.smoothing_group});
        }
    }

    std::uint32_t indexOf(const Material& material) {
        std::vector<std::uint32_t>& namesakes = materials_by_name_[material.name];
        for (const std::uint32_t index : namesakes) {
            if (whole_.materials[index] == material) {
                return index;
            }
        }
        whole_.materials.push_back(material);
        return namesakes.emplace_back(static_cast<std::uint32_t>(whole_.materials.size() - 1));
    }

    /// Once some vertices have colours, all are drawn in theirs.
    void colorByMaterial() {
        whole_.colors.resize(whole_.positions.size(), kNoColor);
        for (std::size_t triangle = 0; triangle < whole_.triangles.size(); ++triangle) {
            const Face& face = whole_.faces[whole_.triangle_faces[triangle]];
            for (const std::uint32_t corner : whole_.triangles[triangle]) {
                if (whole_.colors[corner] == kNoColor) {
                    whole_.colors[corner] = whole_.materials[face.material].diffuse;
                }
            }
        }
        std::ranges::replace(whole_.colors, kNoColor, Material().diffuse);
    }

    const Reading& reading_;
    Mesh whole_;
    std::unordered_map<std::string, std::vector<std::uint32_t>> materials_by_name_;
};

}  // namespace

void AssemblyBuilder::addInstance(const std::vector<std::size_t>& key,
                                  const std::function<std::vector<Mesh>()>& read,
                                  const std::string& name, const Mat4& transform) {
    std::vector<Mesh>& meshes = assembly_.meshes;
    const auto [entry, is_new] = meshes_by_key_.try_emplace(key, kNoIndex);
    if (is_new) {
        MeshJoiner joiner(reading_);
        joiner.startPart("");
        for (const Mesh& piece : read()) {
            if (!piece.triangles.empty()) {
                joiner.append(piece, Mat4(1));
            }
        }
        if (Mesh mesh = joiner.finish(); !mesh.triangles.empty()) {
            entry->second = meshes.size();
            meshes.push_back(std::move(mesh));
        }
    }
    if (entry->second == kNoIndex) {
        return;
    }

    try {
        assembly_.instances.push_back(
            {entry->second, name, Placement(Mat3(transform), Vec3(transform[3]))});
    } catch (const Error&) {
        // No placement flattens a mesh, as a scale of 0 does, so such a node gets a copy.
        copied_triangles_ += meshes[entry->second].triangles.size();
        reading_.checkLimit(copied_triangles_, kMaxTriangles, "triangles");
        MeshJoiner joiner(reading_);
        joiner.startPart(name);
        joiner.append(meshes[entry->second], transform);
        assembly_.instances.push_back({meshes.size(), name});
        meshes.push_back(joiner.finish());
    }
}

Assembly AssemblyBuilder::finish() {
    if (assembly_.instances.empty()) {
        refuseAsFaceless(0, reading_);
    }
    return std::move(assembly_);
}

Mesh flatten(Assembly assembly, const Reading& reading) {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::vector<std::size_t> uses_left(assembly.meshes.size());
    for (const MeshInstance& instance : assembly.instances) {
        triangles += assembly.meshes[instance.mesh].triangles.size();
        vertices += assembly.meshes[instance.mesh].positions.size();
        ++uses_left[instance.mesh];
    }
    reading.checkLimit(triangles, kMaxTriangles, "triangles");
    reading.checkLimit(vertices, kMaxVertices, "vertices");

    MeshJoiner joiner(reading);
    for (const MeshInstance& instance : assembly.instances) {
        joiner.startPart(instance.name);
        joiner.append(assembly.meshes[instance.mesh], instance.placement.matrix());
        if (--uses_left[instance.mesh] == 0) {
            assembly.meshes[instance.mesh] = {};
        }
    }
    Mesh mesh = joiner.finish();
    mesh.material_files = std::move(assembly.material_files);
    return mesh;
}

}  // namespace kouten::readers
