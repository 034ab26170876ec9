#include "models/src/readers/obj/assembly.h"

#include <algorithm>
#include <unordered_map>

#include "core/src/geometry/polygon/triangulation.h"
#include "core/src/huge_pages.h"
#include "core/src/text/text.h"

namespace kouten::readers::obj {
namespace {

/// Numbers names in the order of their first use.
class NameTable {
public:
    std::uint32_t indexOf(const std::string& name) {
        const auto [entry, is_new] =
            by_name_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
        if (is_new) {
            names_.push_back(name);
        }
        return entry->second;
    }

    const std::vector<std::string>& names() const { return names_; }

private:
    std::unordered_map<std::string, std::uint32_t> by_name_;
    std::vector<std::string> names_;
};

std::string partName(const std::string& object, const std::string& group) {
    return object.empty() || group.empty() ? object + group : object + '/' + group;
}

std::uint32_t smoothingGroupOf(std::string_view text) {
    const std::string word = lowerCase(takeWord(text));
    const double number = parseNumber(word).value_or(word == "on" ? 1 : 0);
    return number >= 0 ? static_cast<std::uint32_t>(std::min<double>(number, kNoIndex)) : 0;
}

/// Looks a triangle's corners up in a list that may stop early.
TriangleIndices cornerValues(const std::vector<std::uint32_t>& values, std::size_t first_corner,
                             const TriangleIndices& corners) {
    TriangleIndices result;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t corner = first_corner + corners[i];
        result[i] = corner < values.size() ? values[corner] : kNoIndex;
    }
    return result;
}

}  // namespace

std::size_t triangleCount(const Piece& piece) {
    return piece.corner_positions.size() - 2 * piece.face_sizes.size();
}

void addTriangles(Piece& piece, std::size_t first_triangle, Mesh& mesh) {
    for (std::uint32_t& normal : piece.corner_normals) {
        normal = normal != kNoIndex && mesh.normals[normal] != glm::vec3(0) ? normal : kNoIndex;
    }

    std::size_t triangle = first_triangle;
    std::size_t first_corner = 0;
    auto face = static_cast<std::uint32_t>(piece.before.faces);
    const auto add = [&](const TriangleIndices& corners) {
        mesh.triangles[triangle] = cornerValues(piece.corner_positions, first_corner, corners);
        mesh.triangle_faces[triangle] = face;
        if (!mesh.triangle_normals.empty()) {
            mesh.triangle_normals[triangle] =
                cornerValues(piece.corner_normals, first_corner, corners);
        }
        if (!mesh.triangle_texture_coordinates.empty()) {
            mesh.triangle_texture_coordinates[triangle] =
                cornerValues(piece.corner_texture_coordinates, first_corner, corners);
        }
        ++triangle;
    };

    std::vector<Vec3> outline;
    std::vector<TriangleIndices> cuts;
    std::size_t polygon = 0;
    for (const std::uint32_t size : piece.face_sizes) {
        if (size == 3) {
            add({0, 1, 2});
        } else {
            outline.clear();
            for (std::size_t corner = first_corner; corner < first_corner + size; ++corner) {
                outline.push_back(mesh.positions[piece.corner_positions[corner]]);
            }
            if (triangulate(outline, cuts) == Outline::Crossing) {
                piece.warnings.add(Oddity::CrossingOutline, piece.polygon_lines[polygon]);
            }
            std::for_each(cuts.begin(), cuts.end(), add);
            ++polygon;
        }
        first_corner += size;
        ++face;
    }
}

void addColors(std::span<const Piece> pieces, Mesh& mesh) {
    float brightest = -1;
    for (const Piece& piece : pieces) {
        for (const Color& color : piece.colors) {
            brightest = std::max({brightest, color.x, color.y, color.z});
        }
    }
    if (brightest < 0) {
        return;
    }

    // Colours run to 1 or to 255. A little over 1 is only a bright colour.
    const float full = brightest > 2 ? 255 : 1;
    mesh.colors.assign(mesh.positions.size(), Material().diffuse);
    for (const Piece& piece : pieces) {
        for (std::size_t i = 0; i < piece.colors.size(); ++i) {
            if (piece.colors[i].x >= 0) {
                mesh.colors[piece.before.positions + i] = glm::min(piece.colors[i] / full, 1.0F);
            }
        }
    }
}

std::vector<std::size_t> addFaces(std::span<const Piece> pieces, Mesh& mesh) {
    const Setting none;
    const Setting* object = &none;
    const Setting* group = &none;
    const Setting* material = &none;
    std::uint32_t smoothing_group = 0;

    NameTable parts;
    NameTable materials;
    std::vector<std::size_t> material_lines;
    std::size_t filled = 0;
    const auto fill_up_to = [&](std::size_t faces) {
        if (faces > filled) {
            const Face face{parts.indexOf(partName(object->value, group->value)),
                            materials.indexOf(material->value), smoothing_group};
            std::fill_n(&mesh.faces[filled], faces - filled, face);
            filled = faces;
            material_lines.resize(materials.names().size(), material->line);
        }
    };

    const std::size_t face_count = pieces.back().before.faces + pieces.back().counts.faces;
    resizeOnHugePages(mesh.faces, face_count);
    for (const Piece& piece : pieces) {
        for (const Setting& setting : piece.settings) {
            fill_up_to(setting.faces_before);
            if (setting.keyword == Keyword::Object) {
                // A group that has faces ends with its object.
                object = &setting;
                group = group->faces_before == setting.faces_before ? group : &none;
            } else if (setting.keyword == Keyword::Group) {
                group = &setting;
            } else if (setting.keyword == Keyword::UseMaterial) {
                material = &setting;
            } else if (setting.keyword == Keyword::Smoothing) {
                smoothing_group = smoothingGroupOf(setting.value);
            }
        }
    }
    fill_up_to(face_count);

    mesh.parts = parts.names();
    for (const std::string& name : materials.names()) {
        mesh.materials.push_back({.name = name});
    }
    return material_lines;
}

}  // namespace kouten::readers::obj
