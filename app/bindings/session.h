#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include <kouten/core/image.h>

#include "app/script/script.h"

namespace kouten::bindings {

/// With `screenshot` or `frames`, no window opens and nothing waits.
struct SessionOptions {
    bool screenshot = false;
    std::optional<std::uint64_t> frames;

    /// Stands in for the sizes that the script gives.
    std::optional<std::array<int, 2>> size;

    /// How far the process may grow before the script is refused new objects. By default it is half
    /// of the machine's memory, and at most 8 GiB.
    std::optional<std::size_t> memory_bytes;
};

struct SessionResult {
    int status = 0;

    /// What was shown or drawn last, if a screenshot was asked for and there was anything.
    std::optional<Image> picture;
};

/// Runs a script with the graphics libraries, in a context of its own, until it has ended and its
/// windows are closed. It sets the host's `sleep`, `time` and `exit`. In a build without OpenGL,
/// importing those libraries is an error.
SessionResult runSession(const std::filesystem::path& path, std::string_view bytes,
                         script::Options options, const SessionOptions& session);

}  // namespace kouten::bindings
