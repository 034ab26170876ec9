#include "models/src/readers/gltf/primitive.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "models/src/readers/gltf/attributes.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/skin.h"
#include "models/src/readers/words.h"

namespace kouten::readers::gltf {
namespace {

std::vector<std::uint32_t> readCorners(const PrimitiveData& data, std::size_t vertices,
                                       const Reading& reading) {
    const std::optional<Attribute> indices = data.indices();
    std::vector<std::uint32_t> corners(indices ? indices->count : vertices);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t vertex = indices ? asCount(indices->at(i).x).value_or(vertices) : i;
        if (indices && vertex >= vertices) {
            reading.refuse(
                fmt::format("vertex index {} is out of range: its primitive has {} vertices",
                            indices->at(i).x, vertices));
        }
        corners[i] = static_cast<std::uint32_t>(vertex);
    }
    return corners;
}

/// The vertices to keep. If there are more than corners, these are only the ones in use, and the
/// corners are numbered anew.
std::vector<std::uint32_t> keepVertices(std::size_t count, std::vector<std::uint32_t>& corners) {
    if (count <= corners.size()) {
        std::vector<std::uint32_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    std::vector<std::uint32_t> used = corners;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& corner : corners) {
        corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
    }
    return used;
}

void addTriangles(std::span<const std::uint32_t> corners, int mode, MeshBuilder& builder) {
    const std::size_t step = mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t i = 0; i + 2 < corners.size(); i += step) {
        TriangleIndices triangle{corners[i], corners[i + 1], corners[i + 2]};
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangle = {corners[i + 1], corners[i + 2], corners[0]};
        } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
            std::swap(triangle[1], triangle[2]);
        }
        builder.addFace(triangle);
    }
}

void checkCount(const Attribute& attribute, std::size_t vertices, const Reading& reading) {
    if (attribute.count < vertices) {
        reading.refuse(
            fmt::format("an attribute has {} items for {} vertices", attribute.count, vertices));
    }
}

/// `vertices` are those that are kept, of `count`. Each set of attributes has four joints.
Skin readSkin(const PrimitiveData& data, std::span<const std::uint32_t> vertices, std::size_t count,
              const Deformation& deformation, const Reading& reading) {
    Skin skin(vertices.size(), deformation.unweighted);
    for (int set = 0;; ++set) {
        const std::optional<Attribute> joints = data.attribute(fmt::format("JOINTS_{}", set));
        const std::optional<Attribute> weights = data.attribute(fmt::format("WEIGHTS_{}", set));
        if (!joints || !weights) {
            return skin;
        }
        checkCount(*joints, count, reading);
        checkCount(*weights, count, reading);

        const std::size_t joint_count = deformation.joints.size();
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const glm::dvec4 joint = joints->at(vertices[i]);
            const glm::dvec4 weight = weights->at(vertices[i]);
            for (int slot = 0; slot < 4; ++slot) {
                const std::size_t index = asCount(joint[slot]).value_or(joint_count);
                if (index < joint_count) {
                    skin.addWeight(i, deformation.joints[index], weight[slot]);
                } else if (weight[slot] != 0) {
                    reading.refuse(fmt::format("joint {} is out of range: its skin has {} joints",
                                               joint[slot], joint_count));
                }
            }
        }
    }
}

}  // namespace

Mesh readPrimitive(const Document& document, const tinygltf::Primitive& primitive,
                   const Deformation& deformation, const Shading& shading, Reading& reading) {
    const PrimitiveData data(document, primitive);
    const std::optional<Attribute> positions = data.attribute("POSITION");
    if (data.mode() < 0 || data.mode() > TINYGLTF_MODE_TRIANGLE_FAN) {
        reading.refuse(fmt::format("{} is not a mode of a primitive", data.mode()));
    }
    if (!positions || data.mode() < TINYGLTF_MODE_TRIANGLES) {
        reading.warnings.add(Oddity::LinesAndPoints, 0);
        return {};
    }
    reading.checkLimit(positions->count, kMaxVertices, "vertices");
    std::vector<std::uint32_t> corners = readCorners(data, positions->count, reading);
    if (data.mode() == TINYGLTF_MODE_TRIANGLES && corners.size() % 3 != 0) {
        reading.refuse(fmt::format(
            "a primitive has {} corners, which are no whole number of triangles", corners.size()));
    }
    const std::vector<std::uint32_t> vertices = keepVertices(positions->count, corners);

    const auto for_each_vertex = [&](const std::optional<Attribute>& attribute, const auto& take) {
        if (attribute) {
            checkCount(*attribute, positions->count, reading);
        }
        for (std::size_t i = 0; attribute && i < vertices.size(); ++i) {
            take(i, Vec3(attribute->at(vertices[i])));
        }
    };

    std::vector<Vec3> morphed(vertices.size());
    for_each_vertex(positions, [&](std::size_t i, const Vec3& position) { morphed[i] = position; });
    const std::span<const double> weights = deformation.morph_weights;
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size());
         ++target) {
        if (weights[target] != 0 && primitive.targets[target].contains("POSITION")) {
            for_each_vertex(
                readAccessor(document, primitive.targets[target].at("POSITION")),
                [&](std::size_t i, const Vec3& move) { morphed[i] += weights[target] * move; });
        }
    }
    std::optional<Skin> skin;
    if (!deformation.joints.empty()) {
        skin = readSkin(data, vertices, positions->count, deformation, reading);
    }

    MeshBuilder builder(reading);
    builder.reserve(vertices.size(), corners.size() / 3);
    Mesh& mesh = builder.mesh();
    mesh.materials = {shading.material};
    for (std::size_t i = 0; i < morphed.size(); ++i) {
        builder.addPosition(skin ? skin->movePosition(i, morphed[i]) : morphed[i]);
    }
    for_each_vertex(data.attribute("NORMAL"), [&](std::size_t i, const Vec3& normal) {
        mesh.normals.push_back(validNormal(skin ? skin->moveNormal(i, normal) : normal));
    });
    for_each_vertex(data.attribute("COLOR_0"), [&](std::size_t, const Vec3& color) {
        mesh.colors.push_back(displayColor(color * shading.base_color));
    });
    for_each_vertex(
        data.attribute(shading.texture_coordinates), [&](std::size_t, const Vec3& point) {
            // In glTF, v runs down from the top of a picture.
            const Vec3 moved = shading.texture_transform * Vec3(point.x, point.y, 1);
            mesh.texture_coordinates.push_back(validTextureCoordinate({moved.x, 1 - moved.y}));
        });
    addTriangles(corners, data.mode(), builder);

    Mesh finished = builder.finish();
    if (skin) {
        skin->keepOutward(finished);
    }
    return finished;
}

}  // namespace kouten::readers::gltf
