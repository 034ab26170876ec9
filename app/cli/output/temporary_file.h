#pragma once

#include <filesystem>

#include "app/cli/descriptor.h"

namespace kouten::cli {

/// A hidden file that is removed again unless it is moved into place. There is one at a time.
class TemporaryFile {
public:
    TemporaryFile() = default;
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    /// Makes the file beside `destination`. On failure the descriptor is not open: see errno.
    Descriptor create(const std::filesystem::path& destination);

    /// Replaces the destination in one step, if a file was made. Returns 0, or the errno.
    int moveIntoPlace();

private:
    std::filesystem::path path_;
    std::filesystem::path destination_;
};

/// Has the signals that end a program remove the temporary file first.
void removeTemporaryFileOnSignals();

}  // namespace kouten::cli
