#pragma once

// What every format's reader is given, and the readers.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <kouten/models/model.h>

#include "models/src/readers/byte_stream.h"
#include "models/src/readers/files.h"
#include "models/src/readers/warnings.h"

namespace kouten::readers {

struct Reading {
    Reading(const std::filesystem::path& path, const ModelOptions& model_options);

    /// Throws Error, with the file.
    [[noreturn]] void refuse(std::string_view cause) const;

    void checkLimit(std::size_t count, std::size_t limit, std::string_view things) const;

    /// Looks beside the model. Empty if materials are not read or, with a warning, if it is
    /// missing.
    std::filesystem::path findTexture(std::string_view name);

    /// The file's name in messages.
    std::string file;

    std::filesystem::path folder;
    const ModelOptions& options;
    FileFinder finder;
    Warnings warnings;
};

/// `release` is called once the bytes are no longer needed.
Mesh readObj(std::string_view bytes, const std::function<void()>& release, Reading& reading);

/// The stream's size is known.
Mesh readBinaryStl(ByteStream& stream, Reading& reading);
Mesh readTextStl(ByteStream& stream, Reading& reading);
Mesh readPly(ByteStream& stream, Reading& reading);
Mesh readOff(ByteStream& stream, Reading& reading);

Assembly readGltf(std::string_view bytes, Reading& reading);
Assembly read3mf(std::string_view bytes, Reading& reading);

/// `extension` is "dae" or "fbx".
Assembly readWithAssimp(std::string_view bytes, std::string_view extension, Reading& reading);

}  // namespace kouten::readers
