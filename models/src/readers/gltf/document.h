#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>
#include <nlohmann/json_fwd.hpp>

#include "models/src/readers/reading.h"

namespace kouten::readers::gltf {

/// A glTF or GLB file as tinygltf parses it, with the bytes of its buffers. Every index and range
/// that is looked up here is checked, as tinygltf checks few.
class Document {
public:
    /// The bytes must outlive it.
    Document(std::string_view bytes, Reading& reading);

    const tinygltf::Model& model() const { return model_; }

    template <typename Item>
    const Item& at(const std::vector<Item>& list, int index, std::string_view thing) const {
        if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
            refuse("it names " + std::string(thing) + ' ' + std::to_string(index) +
                   ", which it lacks");
        }
        return list[static_cast<std::size_t>(index)];
    }

    std::string_view bytesOfView(int buffer_view) const;

    /// Of all the buffers.
    std::size_t size() const { return size_; }

    /// The buffers that are files of their own.
    const std::vector<std::filesystem::path>& files() const { return files_; }

    /// Gives the material an image of the file as its texture.
    void setTexture(int image, Material& material);

    [[noreturn]] void refuse(std::string_view cause) const { reading_.refuse(cause); }

private:
    /// Where a buffer's or an image's bytes are.
    struct Source {
        std::string uri;
        int buffer_view = -1;
    };

    std::string_view splitGlb(std::string_view bytes);
    void parse(std::string_view text);
    void loadBuffer(const std::string& uri);

    /// Gives each view that meshopt has compressed a buffer of its own.
    void decompressViews(nlohmann::json& views);

    std::string_view bytesOfBuffer(int index, std::size_t offset, std::size_t length) const;
    std::vector<std::uint8_t> bytesOfDataUri(const std::string& uri) const;

    Reading& reading_;
    tinygltf::Model model_;
    std::string_view binary_chunk_;
    std::vector<std::string_view> buffers_;
    std::size_t size_ = 0;
    std::deque<FileBytes> file_bytes_;
    std::deque<std::vector<std::uint8_t>> decoded_bytes_;
    std::vector<std::filesystem::path> files_;
    std::vector<Source> images_;

    /// For each image in use, a material that has only that texture.
    std::map<int, Material> textures_;
};

/// A member of an extension or of one of its objects; of no type if there is none.
tinygltf::Value memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
tinygltf::Value memberOf(const tinygltf::Value& object, const std::string& name);

/// A whole number, or else `absent`.
int indexOf(const tinygltf::Value& value, int absent = -1);

}  // namespace kouten::readers::gltf
