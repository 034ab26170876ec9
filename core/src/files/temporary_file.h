#pragma once

#include <atomic>
#include <filesystem>

#include "core/src/files/descriptor.h"

namespace kouten {

/// A hidden file that is removed again unless it is moved into place.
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
    /// Tells the signal handler of `path_`, and takes that back.
    void enlist();
    void forget();

    std::atomic<const char*>* entry_ = nullptr;
    std::filesystem::path path_;
    std::filesystem::path destination_;
};

/// Has the signals that end a program remove the temporary files first.
void removeTemporaryFilesOnSignals();

}  // namespace kouten
