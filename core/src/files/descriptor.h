#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <kouten/core/error.h>

namespace kouten {

/// Owns a file descriptor, or none.
class Descriptor {
public:
    explicit Descriptor(int value = -1) : value_(value) {}

    Descriptor(Descriptor&& other) noexcept : value_(std::exchange(other.value_, -1)) {}

    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }

    ~Descriptor() { close(); }

    int get() const { return value_; }

    bool isOpen() const { return value_ >= 0; }

    /// Returns 0, or the errno of the failure.
    int close();

private:
    int value_;
};

// Where one of these fails, the descriptor is not open or the count is negative: see errno.

Descriptor openToRead(const std::filesystem::path& path);

/// Makes the file if need be, and empties it unless it is to be appended to. Refuses a link.
Descriptor openToWrite(const std::filesystem::path& path, bool append);

/// A file to write and read back, which is gone once it is closed.
Descriptor openUnnamedFile(const std::filesystem::path& folder);

/// Each returns how many bytes it read, which is 0 only at the end.
std::ptrdiff_t readSome(int descriptor, std::span<char> bytes);
std::ptrdiff_t readSomeAt(int descriptor, std::span<char> bytes, std::uint64_t offset);
std::ptrdiff_t readSomeAt(std::FILE* file, std::span<char> bytes, std::uint64_t offset);

/// Returns the size of the file.
std::int64_t seekToEnd(int descriptor);

/// Writes every byte, however slowly they are taken. Returns 0, or the errno of the failure.
int writeAll(int descriptor, std::string_view bytes);

bool isTerminal(int descriptor);

/// The same under every name of one file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
};

std::optional<FileId> fileIdOf(const std::filesystem::path& path);

/// For the start of a program. It keeps files from taking the place of a standard stream that is
/// closed, and has a closed pipe or a file size limit fail the write instead of ending the program.
void prepareStandardStreams();

/// Reads "file: cannot ACTION: the system's words for the errno".
inline Error systemError(std::string_view file, const char* action, int code) {
    return {file, std::string("cannot ") + action + ": " + std::generic_category().message(code)};
}

}  // namespace kouten
