#pragma once

// Any bytes must give either a mesh that keeps every promise of mesh.h, or a one-line Error.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <kouten/models.h>

#include "core/src/text/text.h"

namespace kouten::fuzz {

inline void require(bool promise) {
    if (!promise) {
        std::abort();
    }
}

inline void checkMessage(std::string_view message) {
    require(isUtf8(message) && printable(message) == message);
}

inline void checkOptionalIndices(const Mesh& mesh, const std::vector<TriangleIndices>& triangles,
                                 std::size_t count) {
    require(triangles.empty() || triangles.size() == mesh.triangles.size());
    for (const TriangleIndices& triangle : triangles) {
        for (const std::uint32_t index : triangle) {
            require(index == kNoIndex || index < count);
        }
    }
}

inline void checkMesh(const Mesh& mesh) {
    require(!mesh.triangles.empty() && mesh.triangle_faces.size() == mesh.triangles.size());
    require(std::all_of(mesh.positions.begin(), mesh.positions.end(), isValidPoint));
    require(mesh.colors.empty() || mesh.colors.size() == mesh.positions.size());
    require(std::is_sorted(mesh.triangle_faces.begin(), mesh.triangle_faces.end()));
    require(mesh.triangle_faces.back() < mesh.faces.size());
    checkOptionalIndices(mesh, mesh.triangle_normals, mesh.normals.size());
    checkOptionalIndices(mesh, mesh.triangle_texture_coordinates, mesh.texture_coordinates.size());

    for (const Face& face : mesh.faces) {
        require(face.part < mesh.parts.size() && isUtf8(mesh.parts[face.part]));
        require(face.material < mesh.materials.size() &&
                isUtf8(mesh.materials[face.material].name));
    }
    std::for_each(mesh.warnings.begin(), mesh.warnings.end(), checkMessage);

    // It also throws if a triangle's index is out of range.
    require(surfaceArea(mesh) >= 0);
}

using Parser = Mesh (*)(std::string_view, const std::filesystem::path&, const ModelOptions&);

inline void checkReading(Parser parse, std::string_view bytes, const char* name) {
    Mesh mesh;
    try {
        mesh = parse(bytes, name, {.threads = 1, .read_materials = false});
    } catch (const Error& error) {
        checkMessage(error.what());
        return;
    }
    checkMesh(mesh);
}

}  // namespace kouten::fuzz
