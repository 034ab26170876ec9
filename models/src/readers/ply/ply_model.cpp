// What the elements of a PLY file mean as a model.

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/ply/ply_reader.h"
#include "models/src/readers/reading.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

using PropertyIndex = std::optional<std::size_t>;

/// Three properties that are read together, if the element has them all.
struct PlyVector {
    explicit operator bool() const { return x && y && z; }

    Vec3 of(const PlyRecord& record) const {
        return {record.value(x.value_or(0)), record.value(y.value_or(0)),
                record.value(z.value_or(0))};
    }

    PropertyIndex x;
    PropertyIndex y;
    PropertyIndex z;
};

PlyVector colorProperties(const PlyElement& element) {
    return {element.find({"red", "r", "diffuse_red"}),
            element.find({"green", "g", "diffuse_green"}),
            element.find({"blue", "b", "diffuse_blue"})};
}

/// Whole numbers run to 255 or 65535. Others run to 1, unless they are plainly beyond it.
Color plyColor(const Vec3& color, NumberType type) {
    if (type == NumberType::Float32 || type == NumberType::Float64) {
        return validColor(std::max({color.x, color.y, color.z}) > 2 ? color / 255.0 : color);
    }
    return validColor(color / (type == NumberType::Uint16 ? 65535.0 : 255.0));
}

class PlyModelReader {
public:
    PlyModelReader(ByteStream& stream, Reading& reading)
        : reading_(reading), ply_(stream), builder_(reading, &stream), mesh_(builder_.mesh()) {
        for (const PlyElement& element : ply_.elements()) {
            if (element.name == "vertex") {
                findVertexProperties(element);
            } else if (element.name == "face" || element.name == "tristrips") {
                findFaceProperties(element);
            }
        }
        builder_.reserve(vertices_ != nullptr ? vertices_->count : 0,
                         faces_ != nullptr ? faces_->count : 0);

        for (const std::string& name : ply_.textures()) {
            mesh_.materials.push_back({.name = name, .texture = reading.findTexture(name)});
            if (mesh_.materials.back().hasTexture()) {
                mesh_.materials.back().diffuse = Color(1);
            }
        }
        mesh_.materials.resize(std::max<std::size_t>(mesh_.materials.size(), 1));
    }

    Mesh read() {
        std::vector<PlyRecord> faces_before_vertices;
        PlyRecord record;
        while (const PlyElement* element = ply_.next(record)) {
            if (element == vertices_) {
                addVertex(record);
            } else if (element == faces_ && vertices_ > faces_) {
                faces_before_vertices.push_back(record);
            } else if (element == faces_) {
                addFaces(record);
            }
        }
        for (const PlyRecord& face : faces_before_vertices) {
            addFaces(face);
        }
        return builder_.finish();
    }

private:
    void claim(const PlyElement*& role, const PlyElement& element, bool is_usable,
               std::string_view needs) const {
        if (role != nullptr) {
            reading_.refuse(fmt::format("the header has a second element {}", quote(element.name)));
        }
        if (!is_usable) {
            reading_.refuse(fmt::format("the element {} lacks {}", quote(element.name), needs));
        }
        role = &element;
    }

    void findVertexProperties(const PlyElement& element) {
        position_ = {element.find({"x"}), element.find({"y"}), element.find({"z"})};
        claim(vertices_, element, static_cast<bool>(position_), "x, y or z");
        normal_ = {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                   element.find({"nz", "normal_z"})};
        vertex_color_ = colorProperties(element);
        u_ = element.find({"s", "u", "texture_u", "texture_s"});
        v_ = element.find({"t", "v", "texture_v", "texture_t"});
    }

    void findFaceProperties(const PlyElement& element) {
        if (element.count == 0) {
            return;
        }
        const PropertyIndex indices = element.find({"vertex_indices", "vertex_index"}, true);
        claim(faces_, element, indices.has_value(), "the list vertex_indices");
        indices_ = indices.value_or(0);
        has_strips_ = element.name == "tristrips";
        face_color_ = ply_.textures().empty() ? colorProperties(element) : PlyVector();
        corner_coordinates_ = has_strips_ ? std::nullopt : element.find({"texcoord"}, true);
        texture_number_ = element.find({"texnumber"});
    }

    void addVertex(const PlyRecord& record) {
        builder_.addPosition(position_.of(record));
        if (normal_) {
            mesh_.normals.push_back(validNormal(normal_.of(record)));
        }
        if (vertex_color_) {
            const NumberType type = vertices_->properties[vertex_color_.x.value_or(0)].type;
            mesh_.colors.push_back(plyColor(vertex_color_.of(record), type));
        }
        if (u_ && v_ && !corner_coordinates_) {
            mesh_.texture_coordinates.push_back(
                validTextureCoordinate({record.value(*u_), record.value(*v_)}));
        }
    }

    void addFaces(const PlyRecord& record) {
        Face face;
        if (face_color_) {
            const NumberType type = faces_->properties[face_color_.x.value_or(0)].type;
            face.material = builder_.materialOfColor(plyColor(face_color_.of(record), type));
        } else if (texture_number_) {
            const std::size_t number = asCount(record.value(*texture_number_)).value_or(0);
            face.material =
                number < mesh_.materials.size() ? static_cast<std::uint32_t>(number) : 0;
        }

        corners_.clear();
        for (const double index : record.list(indices_)) {
            if (has_strips_ && index == -1) {
                corners_.clear();
                continue;
            }
            corners_.push_back(builder_.vertexIndex(index));
            if (const std::size_t count = corners_.size(); has_strips_ && count >= 3) {
                const std::size_t turn = count % 2;  // Every other triangle runs backwards.
                builder_.addFace(TriangleIndices{corners_[count - 2 - turn],
                                                 corners_[count - 3 + turn], corners_[count - 1]},
                                 face);
            }
        }
        if (!has_strips_) {
            const std::span<const TriangleIndices> cuts = builder_.addFace(corners_, face);
            if (corner_coordinates_) {
                addCornerCoordinates(record.list(*corner_coordinates_), cuts);
            }
        }
    }

    void addCornerCoordinates(std::span<const double> numbers,
                              std::span<const TriangleIndices> cuts) {
        const bool is_whole = numbers.size() == 2 * corners_.size();
        const auto first = static_cast<std::uint32_t>(mesh_.texture_coordinates.size());
        for (std::size_t i = 0; is_whole && i < numbers.size(); i += 2) {
            mesh_.texture_coordinates.push_back(
                validTextureCoordinate({numbers[i], numbers[i + 1]}));
        }
        for (const auto& [a, b, c] : cuts) {
            mesh_.triangle_texture_coordinates.push_back(
                is_whole ? TriangleIndices{first + a, first + b, first + c} : kNoIndices);
        }
    }

    Reading& reading_;
    PlyReader ply_;
    MeshBuilder builder_;
    Mesh& mesh_;

    const PlyElement* vertices_ = nullptr;
    PlyVector position_;
    PlyVector normal_;
    PlyVector vertex_color_;
    PropertyIndex u_;
    PropertyIndex v_;

    const PlyElement* faces_ = nullptr;
    std::size_t indices_ = 0;
    bool has_strips_ = false;
    PlyVector face_color_;
    PropertyIndex corner_coordinates_;
    PropertyIndex texture_number_;
    std::vector<std::uint32_t> corners_;
};

}  // namespace

Mesh readPly(ByteStream& stream, Reading& reading) {
    return PlyModelReader(stream, reading).read();
}

}  // namespace kouten::readers
