// Any bytes must give either a mesh that keeps every promise of mesh.h, or a one-line Error.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <kouten/models.h>

#include "core/src/geometry/polygon/outline_sweep.h"
#include "core/src/text/text.h"
#include "models/src/readers/obj/mtl.h"

namespace {

using namespace kouten;

void require(bool promise) {
    if (!promise) {
        std::abort();
    }
}

void checkMessage(std::string_view message) {
    require(isUtf8(message) && printable(message) == message);
}

void checkOptionalIndices(const Mesh& mesh, const std::vector<TriangleIndices>& triangles,
                          std::size_t count) {
    require(triangles.empty() || triangles.size() == mesh.triangles.size());
    for (const TriangleIndices& triangle : triangles) {
        for (const std::uint32_t index : triangle) {
            require(index == kNoIndex || index < count);
        }
    }
}

void checkMesh(const Mesh& mesh) {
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

/// The reader calls on the sweep only for faces far larger than the fuzzer makes.
void sweepAsOutline(std::string_view bytes) {
    std::vector<Vec2> outline;
    for (const char byte : bytes.substr(0, 32)) {
        outline.emplace_back(byte & 15, byte >> 4);
    }
    if (const auto triangles = outline.size() >= 3 ? sweepOutline(outline) : std::nullopt) {
        require(triangles->size() == outline.size() - 2);
    }
}

void checkAsMaterialFile(std::string_view bytes) {
    readers::Warnings warnings;
    for (const Material& material : readers::obj::parseMtl(toUtf8(bytes), 1, warnings)) {
        require(isUtf8(material.name) && material.opacity >= 0 && material.opacity <= 1);
        require(material.diffuse == glm::clamp(material.diffuse, 0.0F, 1.0F));
    }
    for (const std::string& message : warnings.messages("fuzz.obj")) {
        checkMessage(message);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    checkAsMaterialFile(bytes);
    sweepAsOutline(bytes);

    Mesh mesh;
    try {
        mesh = parseObj(bytes, "fuzz.obj", {.threads = 1, .read_materials = false});
    } catch (const Error& error) {
        checkMessage(error.what());
        return 0;
    }
    checkMesh(mesh);
    return 0;
}
