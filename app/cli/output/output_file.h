#pragma once

#include <sys/stat.h>

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/console.h"
#include "app/cli/descriptor.h"
#include "app/cli/output/temporary_file.h"

namespace kouten::cli {

/// Whoever was reading the output has stopped, as `head` does. That is no failure.
class ClosedPipe : public std::exception {};

template <typename Value>
std::string_view bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// Where a command's result goes. A regular file is replaced by commit() or not at all; a link is
/// followed; a device, a pipe or an open descriptor such as /dev/stdout is written as it is.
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

    void commit();

private:
    void writeToDescriptor(int descriptor);
    void writeToPath(const std::filesystem::path& path);

    std::string name_;
    int standard_input_;
    std::optional<struct stat> existing_;
    TemporaryFile temporary_;
    Descriptor file_;
};

}  // namespace kouten::cli
