#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/console.h"
#include "core/src/files/file_writer.h"

namespace kouten::cli {

/// Whoever was reading the output has stopped, as `head` does. That is no failure.
class ClosedPipe : public std::exception {};

template <typename Value>
std::string_view bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// Where a command's result goes: a FileWriter that knows of the console and of the inputs.
class OutputFile {
public:
    /// "-" is standard output. Throws Error if the file could not be written later on.
    OutputFile(const Console& console, const std::string& path);

    /// Throws Error if this is the same file as an input, under whatever name. "-" is standard
    /// input.
    void checkIsNotInput(const std::filesystem::path& input) const;

    bool isTerminal() const;

    /// Throws Error for a terminal, which binary data would garble.
    void checkTakesBinary() const;

    /// Unbuffered, so give it large pieces. Throws ClosedPipe, or Error.
    void write(std::string_view bytes);

    /// Whether what was written can be written over, as it cannot in a pipe.
    bool canRewind() const;

    /// Writes over bytes that start `distance` before the end of what was written.
    void rewrite(std::uint64_t distance, std::string_view bytes);

    void commit() { file_.commit(); }

private:
    FileWriter file_;
    int standard_input_;
};

}  // namespace kouten::cli
