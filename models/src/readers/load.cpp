// Tells a file's format, and hands it to that format's reader.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include <kouten/models/obj.h>

#include "core/src/text/text.h"
#include "core/src/threads/float_mode.h"
#include "models/src/readers/assemblies.h"
#include "models/src/readers/file_kinds.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/reading.h"

namespace kouten {
namespace readers {
namespace {

/// How much a stream takes at a time: little enough to stay in the cache.
constexpr std::size_t kStreamBlockSize = 1 << 17;

class ModelLoader {
public:
    enum class Formats { Any, OnlyObj };

    ModelLoader(const std::filesystem::path& path, const ModelOptions& options, Formats formats)
        : path_(path), formats_(formats), reading_(path, options) {}

    ModelLoader& load() {
        File file(path_);
        const std::string start = file.takeStart();
        const Format format = identify(start, file.size());

        // These are several times the size of their meshes, and are never held whole.
        if (file.size() &&
            (format == Format::BinaryStl || (isStreamed(format) && !isWide(start)))) {
            stream(format, *file.size(),
                   [&](std::size_t offset, std::span<char> block) { file.readAt(offset, block); });
            return *this;
        }
        std::optional<FileBytes> bytes(std::in_place, file, start, reading_.options.threads);
        return parse(bytes->view(), [&] { bytes.reset(); });
    }

    ModelLoader& parse(std::string_view bytes, const std::function<void()>& release) {
        const Format format = identify(bytes, bytes.size());
        if (format == Format::Obj) {
            model_ = readObj(bytes, release, reading_);
            return *this;
        }

        std::string decoded;
        if (format != Format::BinaryStl && isWide(bytes)) {
            bytes = decoded = toUtf8(bytes);
        }
        if (isStreamed(format)) {
            stream(format, bytes.size(), [&](std::size_t offset, std::span<char> block) {
                bytes.copy(block.data(), block.size(), offset);
            });
            return *this;
        }

        tell(0);
        model_ = format == Format::Gltf      ? readGltf(bytes, reading_)
                 : format == Format::ThreeMf ? read3mf(bytes, reading_)
                                             : readWithAssimp(bytes, extensionOf(format), reading_);
        tell(1);
        return *this;
    }

    Mesh takeMesh() {
        auto* const assembly = std::get_if<Assembly>(&model_);
        Mesh mesh = assembly != nullptr ? flatten(std::move(*assembly), reading_)
                                        : std::get<Mesh>(std::move(model_));
        mesh.warnings = reading_.warnings.messages(reading_.file);
        return mesh;
    }

    Assembly takeAssembly() {
        Assembly assembly;
        if (auto* const mesh = std::get_if<Mesh>(&model_)) {
            assembly.material_files = mesh->material_files;
            assembly.meshes.push_back(std::move(*mesh));
            assembly.instances.emplace_back();
        } else {
            assembly = std::get<Assembly>(std::move(model_));
        }
        assembly.warnings = reading_.warnings.messages(reading_.file);
        return assembly;
    }

private:
    static bool isStreamed(Format format) {
        return format == Format::BinaryStl || format == Format::TextStl || format == Format::Ply ||
               format == Format::Off;
    }

    static bool isWide(std::string_view start) {
        const std::string encoding = detectEncoding(start.substr(0, 4));
        return encoding == "UTF-16" || encoding == "UTF-32";
    }

    Format identify(std::string_view start, std::optional<std::size_t> size) const {
        const bool is_any = formats_ == Formats::Any;
        const Format format = formatOf(
            start, size, is_any ? lowerCase(path_.extension().string()) : "", reading_.file);
        if (!is_any && format != Format::Obj && size) {
            reading_.refuse(fmt::format(
                "this is {}, not a Wavefront OBJ file; read it with loadModel", nameOf(format)));
        }
        return format;
    }

    void stream(Format format, std::size_t size,
                const std::function<void(std::size_t offset, std::span<char> block)>& read_at) {
        std::size_t offset = 0;
        const auto source = [&](std::string& bytes) {
            const std::size_t count = std::min(kStreamBlockSize, size - offset);
            if (count > 0) {
                tell(static_cast<double>(offset) / static_cast<double>(size));
                bytes.resize(bytes.size() + count);
                read_at(std::exchange(offset, offset + count), std::span(bytes).last(count));
            }
            return count > 0;
        };
        ByteStream bytes(reading_.file, source, size);
        Mesh mesh = format == Format::BinaryStl ? readBinaryStl(bytes, reading_)
                    : format == Format::TextStl ? readTextStl(bytes, reading_)
                    : format == Format::Ply     ? readPly(bytes, reading_)
                                                : readOff(bytes, reading_);
        if (mesh.triangles.empty()) {
            refuseAsFaceless(mesh.positions.size(), reading_);
        }
        model_ = std::move(mesh);
        tell(1);
    }

    void tell(double fraction) const {
        if (reading_.options.progress) {
            reading_.options.progress(fraction);
        }
    }

    DefaultFloatMode float_mode_;
    const std::filesystem::path& path_;
    Formats formats_;
    Reading reading_;
    std::variant<Mesh, Assembly> model_;
};

}  // namespace
}  // namespace readers

using readers::ModelLoader;

Mesh loadModel(const std::filesystem::path& path, const ModelOptions& options) {
    return ModelLoader(path, options, ModelLoader::Formats::Any).load().takeMesh();
}

Mesh parseModel(std::string_view bytes, const std::filesystem::path& name,
                const ModelOptions& options) {
    return ModelLoader(name, options, ModelLoader::Formats::Any).parse(bytes, [] {}).takeMesh();
}

Assembly loadAssembly(const std::filesystem::path& path, const ModelOptions& options) {
    return ModelLoader(path, options, ModelLoader::Formats::Any).load().takeAssembly();
}

Mesh loadObj(const std::filesystem::path& path, const ObjOptions& options) {
    return ModelLoader(path, options, ModelLoader::Formats::OnlyObj).load().takeMesh();
}

Mesh parseObj(std::string_view bytes, const std::filesystem::path& name,
              const ObjOptions& options) {
    return ModelLoader(name, options, ModelLoader::Formats::OnlyObj).parse(bytes, [] {}).takeMesh();
}

bool hasModelExtension(const std::filesystem::path& name) {
    constexpr auto kExtensions = std::to_array<std::string_view>(
        {".obj", ".stl", ".ply", ".gltf", ".glb", ".off", ".dae", ".3mf", ".fbx"});
    return std::ranges::count(kExtensions, lowerCase(name.extension().string())) > 0;
}

}  // namespace kouten
