#include "models/src/readers/gltf/attributes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include <draco/compression/decode.h>
#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::readers::gltf {
namespace {

/// glTF numbers its types from BYTE on, in this order. Any other that has a size is a double.
NumberType numberTypeOf(int component_type) {
    using enum NumberType;
    constexpr std::array kTypes{Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32};
    const auto index = static_cast<std::size_t>(component_type - TINYGLTF_COMPONENT_TYPE_BYTE);
    return index < kTypes.size() ? kTypes[index] : Float64;
}

/// A normalised integer is a fraction of its type's largest value, and at least -1.
Attribute scaledAs(const tinygltf::Accessor& accessor, Attribute raw) {
    constexpr std::array kLargest{127.0, 255.0, 32767.0, 65535.0};

    const auto type =
        static_cast<std::size_t>(accessor.componentType - TINYGLTF_COMPONENT_TYPE_BYTE);
    if (!accessor.normalized || type >= kLargest.size()) {
        return raw;
    }
    return {raw.count, [at = std::move(raw.at), largest = kLargest[type]](std::size_t item) {
                return glm::max(at(item) / largest, -1.0);
            }};
}

/// Refuses a count that the view cannot hold.
Attribute itemsOfView(const Document& document, int view, std::size_t offset, std::size_t count,
                      int type, int components) {
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type));
    if (size < 1 || components < 1 || components > 4) {
        document.refuse("an accessor has a type that does not suit its use");
    }
    const std::string_view bytes = document.bytesOfView(view);
    const std::size_t item_size =
        static_cast<std::size_t>(size) * static_cast<std::size_t>(components);
    const std::size_t stride = std::max(
        document.model().bufferViews[static_cast<std::size_t>(view)].byteStride, item_size);
    if (count > 0 && (offset > bytes.size() || item_size > bytes.size() - offset ||
                      count - 1 > (bytes.size() - offset - item_size) / stride)) {
        document.refuse(fmt::format("an accessor counts {} items, more than buffer view {} holds",
                                    count, view));
    }
    const NumberType number_type = numberTypeOf(type);
    return {count, [=](std::size_t item) {
                glm::dvec4 numbers(0);
                const char* next = bytes.data() + offset + item * stride;
                for (int i = 0; i < components; ++i, next += size) {
                    numbers[i] = numberAt(next, number_type);
                }
                return numbers;
            }};
}

}  // namespace

Attribute readAccessor(const Document& document, int index) {
    const tinygltf::Accessor& accessor = document.at(document.model().accessors, index, "accessor");
    const int components =
        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));

    Attribute items{accessor.count, [](std::size_t) { return glm::dvec4(0); }};
    if (accessor.bufferView >= 0) {
        items = itemsOfView(document, accessor.bufferView, accessor.byteOffset, accessor.count,
                            accessor.componentType, components);
    } else if (accessor.count > document.size()) {
        document.refuse(
            fmt::format("accessor {} counts {} items, but has no data", index, accessor.count));
    }

    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const auto count = static_cast<std::size_t>(sparse.count);
        const Attribute places = itemsOfView(document, sparse.indices.bufferView,
                                             static_cast<std::size_t>(sparse.indices.byteOffset),
                                             count, sparse.indices.componentType, 1);
        const Attribute values = itemsOfView(document, sparse.values.bufferView,
                                             static_cast<std::size_t>(sparse.values.byteOffset),
                                             count, accessor.componentType, components);
        std::unordered_map<double, glm::dvec4> changes;
        for (std::size_t i = 0; i < count; ++i) {
            changes[places.at(i).x] = values.at(i);
        }
        items.at = [base = std::move(items.at), changed = std::move(changes)](std::size_t item) {
            const auto found = changed.find(static_cast<double>(item));
            return found != changed.end() ? found->second : base(item);
        };
    }
    return scaledAs(accessor, std::move(items));
}

std::vector<Mat4> readMatrices(const Document& document, int index) {
    const tinygltf::Accessor& accessor = document.at(document.model().accessors, index, "accessor");
    if (accessor.type != TINYGLTF_TYPE_MAT4 || accessor.count > document.size()) {
        document.refuse(fmt::format("accessor {} should hold 4 by 4 matrices", index));
    }
    const Attribute columns = itemsOfView(document, accessor.bufferView, accessor.byteOffset,
                                          4 * accessor.count, accessor.componentType, 4);
    std::vector<Mat4> matrices(accessor.count);
    for (std::size_t column = 0; column < columns.count; ++column) {
        matrices[column / 4][static_cast<int>(column % 4)] = columns.at(column);
    }
    return matrices;
}

PrimitiveData::PrimitiveData(const Document& document, const tinygltf::Primitive& primitive)
    : document_(document), primitive_(primitive) {
    const tinygltf::Value draco = memberOf(primitive.extensions, "KHR_draco_mesh_compression");
    if (!draco.IsObject()) {
        return;
    }
    const std::string_view bytes = document.bytesOfView(indexOf(memberOf(draco, "bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        document.refuse("its Draco data is damaged: " +
                        printable(decoded.status().error_msg_string()));
    }
    draco_mesh_ = std::move(decoded).value();
    draco_attributes_ = memberOf(draco, "attributes");
}

std::optional<Attribute> PrimitiveData::attribute(const std::string& name) const {
    const auto accessor = primitive_.attributes.find(name);
    if (accessor == primitive_.attributes.end()) {
        return std::nullopt;
    }
    const int id = indexOf(memberOf(draco_attributes_, name));
    if (id < 0) {
        return readAccessor(document_, accessor->second);
    }

    const int place = draco_mesh_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
    if (place < 0) {
        document_.refuse(fmt::format("its Draco data lacks the attribute {}", name));
    }
    draco::PointAttribute* const values = draco_mesh_->attribute(place);
    values->set_normalized(false);  // The accessor has the say.
    const auto at = [values](std::size_t item) {
        glm::dvec4 numbers(0);
        const draco::PointIndex point(static_cast<std::uint32_t>(item));
        values->ConvertValue<double>(values->mapped_index(point), 4, &numbers.x);
        return numbers;
    };
    return scaledAs(document_.at(document_.model().accessors, accessor->second, "accessor"),
                    {draco_mesh_->num_points(), at});
}

std::optional<Attribute> PrimitiveData::indices() const {
    if (draco_mesh_) {
        return Attribute{std::size_t{3} * draco_mesh_->num_faces(), [this](std::size_t corner) {
                             const draco::FaceIndex face(static_cast<std::uint32_t>(corner / 3));
                             return glm::dvec4(draco_mesh_->face(face)[corner % 3].value(), 0, 0,
                                               0);
                         }};
    }
    return primitive_.indices >= 0 ? std::optional(readAccessor(document_, primitive_.indices))
                                   : std::nullopt;
}

}  // namespace kouten::readers::gltf
