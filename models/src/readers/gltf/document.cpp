// tinygltf's code is compiled here, in the namespace that CMakeLists.txt gives it. It is not shown
// the buffers, the images or Draco's data. It would take a missing file from the working directory,
// refuse a model for the sake of a picture, and follow Draco's indices unchecked.

#include "models/src/readers/gltf/document.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#ifndef __clang_analyzer__
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>
#endif

#include "core/src/text/text.h"
#include "models/src/readers/gltf/meshopt.h"

namespace kouten::readers::gltf {
namespace {

using Json = nlohmann::json;

constexpr const char* kMeshopt = "EXT_meshopt_compression";

/// Drops the "extras", which are free in form, and spells 1.0 as 1, which tinygltf would not take
/// for an index. Says whether the rest is shallow enough to recurse through.
bool simplify(Json& value, int levels_left = 64) {
    if (value.is_number_float()) {
        const double number = value;
        if (number == std::floor(number) && std::abs(number) < 0x1p53) {
            value = static_cast<std::int64_t>(number);
        }
    }
    if (value.is_object()) {
        value.erase("extras");
    }
    return !value.is_structured() ||
           (levels_left > 0 && std::all_of(value.begin(), value.end(), [&](Json& member) {
                return simplify(member, levels_left - 1);
            }));
}

/// Those that cannot move a triangle need not be understood.
bool isReadable(std::string_view extension) {
    for (const std::string_view word : {"_materials_", "_texture_", "_lights_", "_technique"}) {
        if (extension.find(word) != std::string_view::npos) {
            return true;
        }
    }
    return extension == "KHR_draco_mesh_compression" || extension == "KHR_mesh_quantization" ||
           extension == "EXT_mesh_gpu_instancing" || extension == kMeshopt;
}

/// tinygltf would drop a primitive without attributes in silence, and refuse one whose indices are
/// in Draco's data.
void preparePrimitives(Json& root) {
    for (Json& mesh : root["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            for (const Json& accessor : primitive.at("attributes")) {
                accessor.get<int>();
            }
            if (primitive.value("extensions", Json()).contains("KHR_draco_mesh_compression")) {
                primitive.erase("indices");
            }
        }
    }
}

std::string withoutPercentEscapes(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const std::string digits(uri.substr(i + 1, 2));
        const bool is_escape =
            uri[i] == '%' && digits.size() == 2 &&
            digits.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
        name += is_escape ? static_cast<char>(std::stoi(digits, nullptr, 16)) : uri[i];
        i += is_escape ? 2 : 0;
    }
    return name;
}

}  // namespace

Document::Document(std::string_view bytes, Reading& reading) : reading_(reading) {
    try {
        parse(bytes.starts_with("glTF") ? splitGlb(bytes) : bytes);
    } catch (const Json::exception& error) {
        // The message starts with a code in brackets, and may end with megabytes of the file.
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(' ') + 1, 200);
        refuse("its JSON is damaged or cut short: " +
               printable(cause.substr(0, cause.find("; last read"))));
    }
}

/// A GLB is a header of 12 bytes, and chunks that each start with their size and their type.
std::string_view Document::splitGlb(std::string_view bytes) {
    std::size_t offset = 12;
    const auto take_chunk = [&] {
        if (bytes.size() < offset + 8 ||
            numberAt<std::uint32_t>(&bytes[offset]) > bytes.size() - offset - 8) {
            refuse("the file ends within a chunk; it is cut short");
        }
        const std::string_view chunk =
            bytes.substr(offset + 8, numberAt<std::uint32_t>(&bytes[offset]));
        offset += 8 + chunk.size();
        return chunk;
    };
    if (bytes.substr(4).starts_with('\1')) {
        refuse("this is glTF 1.0, and only 2.0 is read; convert it");
    }
    const std::string_view text = take_chunk();
    if (offset < numberAt<std::uint32_t>(&bytes[8])) {
        binary_chunk_ = take_chunk();
    }
    return text;
}

void Document::parse(std::string_view text) {
    Json root = Json::parse(text);
    if (!simplify(root) || !(root.contains("asset") || root.contains("meshes"))) {
        refuse("this is a JSON document, but not glTF");
    }
    if (root["meshes"].is_object()) {
        refuse("this is glTF 1.0, and only 2.0 is read; convert it");
    }
    for (const std::string extension : root["extensionsRequired"]) {
        if (!isReadable(extension)) {
            refuse(fmt::format("it needs the extension {}, which is not read; export it without",
                               quote(extension)));
        }
    }

    for (const Json& buffer : root["buffers"]) {
        const bool is_fallback =
            buffer.value(Json::json_pointer("/extensions") / kMeshopt / "fallback", false);
        loadBuffer(is_fallback ? "" : buffer.value("uri", ""));
    }
    decompressViews(root["bufferViews"]);
    for (const Json& image : root["images"]) {
        images_.push_back({image.value("uri", ""), image.value("bufferView", -1)});
    }
    for (const char* const unused : {"buffers", "images", "animations", "cameras", "extensions"}) {
        root.erase(unused);
    }
    for (Json& skin : root["skins"]) {
        skin.emplace("inverseBindMatrices", -1);  // They are optional, but tinygltf wants them.
    }
    preparePrimitives(root);

    const std::string rest = root.dump();
    root = {};
    reading_.checkLimit(rest.size(), std::numeric_limits<unsigned>::max(), "bytes of JSON");
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, rest.data(),
                                                  static_cast<unsigned>(rest.size()), "")) {
        refuse("it is not valid glTF: " + printable(error.substr(0, error.find('\n'))));
    }
}

void Document::loadBuffer(const std::string& uri) {
    if (uri.empty()) {
        // Only the first is a GLB's own. Others stand in for what an extension compresses.
        buffers_.push_back(buffers_.empty() ? binary_chunk_ : "");
    } else if (uri.starts_with("data:")) {
        const std::vector<std::uint8_t>& bytes = decoded_bytes_.emplace_back(bytesOfDataUri(uri));
        buffers_.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else if (const auto path =
                   reading_.finder.find(reading_.folder, withoutPercentEscapes(uri))) {
        files_.push_back(*path);
        buffers_.push_back(file_bytes_.emplace_back(*path).view());
    } else {
        refuse(fmt::format("the file {}, which holds its data, is missing", quote(uri)));
    }
    size_ += buffers_.back().size();
}

void Document::decompressViews(Json& views) {
    const std::size_t limit = size_ * (kMaxMeshoptRatio + 1);
    for (Json& view : views) {
        const Json packed = view.value(Json::json_pointer("/extensions") / kMeshopt, Json());
        if (packed.is_null()) {
            continue;
        }
        const MeshoptView source{
            .bytes = bytesOfBuffer(packed.at("buffer"), packed.value("byteOffset", std::size_t{0}),
                                   packed.at("byteLength")),
            .count = packed.at("count"),
            .stride = packed.at("byteStride"),
            .mode = packed.at("mode"),
            .filter = packed.value("filter", "NONE")};
        const std::vector<std::uint8_t>& bytes =
            decoded_bytes_.emplace_back(decodeMeshopt(source, limit - size_, reading_));
        view.update({{"buffer", buffers_.size()}, {"byteOffset", 0}});
        buffers_.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        size_ += bytes.size();
    }
}

std::vector<std::uint8_t> Document::bytesOfDataUri(const std::string& uri) const {
    // tinygltf knows only a few media types.
    std::vector<std::uint8_t> bytes;
    std::string type;
    tinygltf::DecodeDataURI(&bytes, type,
                            "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1),
                            0, false);
    return bytes;
}

std::string_view Document::bytesOfView(int buffer_view) const {
    const tinygltf::BufferView& view = at(model_.bufferViews, buffer_view, "buffer view");
    return bytesOfBuffer(view.buffer, view.byteOffset, view.byteLength);
}

std::string_view Document::bytesOfBuffer(int index, std::size_t offset, std::size_t length) const {
    const std::string_view buffer = at(buffers_, index, "buffer");
    if (offset > buffer.size() || length > buffer.size() - offset) {
        refuse(fmt::format("a view reaches past the {} bytes of buffer {}, which looks cut short",
                           buffer.size(), index));
    }
    return buffer.substr(offset, length);
}

void Document::setTexture(int image, Material& material) {
    const auto [entry, is_new] = textures_.try_emplace(image);
    Material& known = entry->second;
    if (is_new) {
        using Bytes = std::vector<std::uint8_t>;
        const Source& source = at(images_, image, "image");
        if (source.buffer_view >= 0) {
            const std::string_view bytes = bytesOfView(source.buffer_view);
            known.embedded_texture = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
        } else if (source.uri.starts_with("data:")) {
            known.embedded_texture = std::make_shared<const Bytes>(bytesOfDataUri(source.uri));
        } else {
            known.texture = reading_.findTexture(withoutPercentEscapes(source.uri));
        }
    }
    material.texture = known.texture;
    material.embedded_texture = known.embedded_texture;
}

tinygltf::Value memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : tinygltf::Value();
}

tinygltf::Value memberOf(const tinygltf::Value& object, const std::string& name) {
    return object.IsObject() ? object.Get(name) : tinygltf::Value();
}

int indexOf(const tinygltf::Value& value, int absent) {
    return value.IsInt() ? value.GetNumberAsInt() : absent;
}

}  // namespace kouten::readers::gltf
