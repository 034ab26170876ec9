#include "models/src/readers/mesh_builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/src/geometry/polygon/triangulation.h"
#include "core/src/geometry/vectors.h"
#include "core/src/huge_pages.h"
#include "models/src/readers/words.h"

namespace kouten::readers {

void MeshBuilder::reserve(std::size_t vertices, std::size_t faces) {
    reading_.checkLimit(vertices, kMaxVertices, "vertices");
    reading_.checkLimit(faces, kMaxTriangles, "faces");
    reserveOnHugePages(mesh_.positions, vertices);
    reserveOnHugePages(mesh_.triangles, faces);
    reserveOnHugePages(mesh_.triangle_faces, faces);
    reserveOnHugePages(mesh_.faces, faces);
}

void MeshBuilder::refusePosition(Vec3 position) const {
    refuse(fmt::format("vertex {} is at {}, {}, {}, which is {}", mesh_.positions.size(),
                       position.x, position.y, position.z,
                       isFinite(position) ? "beyond the limit of 1e50" : "not finite"));
}

std::uint32_t MeshBuilder::weldPosition(const Vec3& position) {
    const std::uint32_t index = welder_.indexOf(position);
    if (index == mesh_.positions.size()) {
        addPosition(position + 0.0);
    }
    return index;
}

std::uint32_t MeshBuilder::vertexIndex(double number) const {
    const std::optional<std::size_t> index = asCount(number);
    if (!index || *index >= mesh_.positions.size()) {
        refuse(fmt::format("vertex index {} of face {} is out of range: there are {} vertices",
                           number, mesh_.faces.size(), mesh_.positions.size()));
    }
    return static_cast<std::uint32_t>(*index);
}

std::span<const TriangleIndices> MeshBuilder::addFace(std::span<const std::uint32_t> corners,
                                                      const Face& face) {
    static constexpr TriangleIndices kWhole{0, 1, 2};

    std::span<const TriangleIndices> cuts(&kWhole, 1);
    if (corners.size() < 3) {
        reading_.warnings.add(Oddity::LinesAndPoints, line());
        cuts = {};
    } else if (corners.size() > 3) {
        reading_.checkLimit(corners.size(), kMaxFaceCorners, "corners in a face");
        outline_.clear();
        for (const std::uint32_t corner : corners) {
            outline_.push_back(mesh_.positions[corner]);
        }
        if (triangulate(outline_, cuts_) == Outline::Crossing) {
            reading_.warnings.add(Oddity::CrossingOutline, line());
        }
        cuts = cuts_;
    }

    for (const auto& [a, b, c] : cuts) {
        mesh_.triangles.emplace_back() = {corners[a], corners[b], corners[c]};
        mesh_.triangle_faces.push_back(static_cast<std::uint32_t>(mesh_.faces.size()));
    }
    mesh_.faces.push_back(face);
    return cuts;
}

std::uint32_t MeshBuilder::materialOfColor(const Color& color, float opacity) {
    // Each material is drawn apart, so past this many, channels are rounded to 16 levels.
    constexpr std::size_t kMostExactColors = 4096;

    glm::uvec4 levels;
    const auto key_in_steps = [&](float step) {
        levels = glm::round(glm::vec4(color, opacity) * 255.0F / step) * step;
        return levels.r << 24 | levels.g << 16 | levels.b << 8 | levels.a;
    };
    std::uint32_t key = key_in_steps(1);
    if (materials_by_color_.size() >= kMostExactColors && !materials_by_color_.contains(key)) {
        key = key_in_steps(17);
    }

    const auto [entry, is_new] =
        materials_by_color_.try_emplace(key, static_cast<std::uint32_t>(mesh_.materials.size()));
    if (is_new) {
        mesh_.materials.push_back({.name = fmt::format("#{:06x}", key >> 8),
                                   .diffuse = Color(levels) / 255.0F,
                                   .opacity = static_cast<float>(levels.a) / 255});
    }
    return entry->second;
}

Mesh MeshBuilder::finish() {
    reading_.checkLimit(mesh_.triangles.size(), kMaxTriangles, "triangles");
    if (!mesh_.texture_coordinates.empty() && mesh_.triangle_texture_coordinates.empty()) {
        mesh_.triangle_texture_coordinates = mesh_.triangles;
    }
    if (!mesh_.normals.empty() && mesh_.triangle_normals.empty()) {
        mesh_.triangle_normals = mesh_.triangles;
    }
    for (TriangleIndices& triangle : mesh_.triangle_normals) {
        for (std::uint32_t& normal : triangle) {
            normal = mesh_.normals[normal] != glm::vec3(0) ? normal : kNoIndex;
        }
    }
    mesh_.parts.resize(std::max<std::size_t>(mesh_.parts.size(), 1));
    mesh_.materials.resize(std::max<std::size_t>(mesh_.materials.size(), 1));
    return std::move(mesh_);
}

void MeshBuilder::refuse(std::string_view cause) const {
    if (stream_ != nullptr) {
        stream_->refuse(cause);
    }
    reading_.refuse(cause);
}

Color validColor(const Vec3& color) {
    return isFinite(color) ? glm::clamp(color, 0.0, 1.0) : Vec3(0);
}

glm::vec3 validNormal(const Vec3& normal) {
    return isFinite(normal) && normal != Vec3(0) ? unitVector(normal) : Vec3(0);
}

glm::vec2 validTextureCoordinate(const Vec2& point) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return std::abs(point.x) <= kLargest && std::abs(point.y) <= kLargest ? point : Vec2(0);
}

void refuseAsFaceless(std::size_t vertices, const Reading& reading) {
    if (reading.warnings.has(Oddity::LinesAndPoints)) {
        reading.refuse("there are no faces, only lines or points: a drawing or a point cloud");
    }
    if (vertices > 0) {
        reading.refuse(
            fmt::format("there are {} vertices but no faces: it is a point cloud", vertices));
    }
    reading.refuse("the model is empty: there are no vertices and no faces");
}

}  // namespace kouten::readers
