#pragma once

// An interpreter for VCSSL. It knows System, Math, Time, Text and File, and is handed any other
// library.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "app/script/library.h"

namespace kouten::script {

inline constexpr std::size_t kMaxScriptMebibytes = 16;

/// Throws Error if a file is too large to be a script.
void checkScriptSize(std::string_view name, std::size_t bytes);

/// A file's bytes, or nothing if there is no such file. Throws Error if it cannot be read.
std::optional<std::string> readScriptFile(const std::filesystem::path& path);

struct Options {
    Host host;

    /// Besides those that it knows.
    std::vector<Library> libraries;

    /// If set, it is called once the script has been checked, and must call `run`.
    std::function<void(Runtime& runtime, const std::function<void()>& run)> supervise;

    /// If set, it is called before each call of a library's function, and may throw Error.
    std::function<void(const Signature& signature)> before_call;

    /// Reads what is imported or included.
    std::function<std::optional<std::string>(const std::filesystem::path&)> read = readScriptFile;

    /// For strings, arrays and structs together.
    std::size_t memory_bytes = std::size_t{2} << 30;

    /// The most statements that may run.
    std::uint64_t steps = std::numeric_limits<std::uint64_t>::max();
};

/// Checks a script and what it imports, runs it, and returns the status that it gave to `exit`,
/// or 0. Throws Error, as `file:line: cause`. Call it withLargeStack to allow deep recursion.
int runScript(const std::filesystem::path& path, std::string_view bytes, const Options& options);

}  // namespace kouten::script
