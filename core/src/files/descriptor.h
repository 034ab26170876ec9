#pragma once

#include <unistd.h>

#include <cerrno>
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
    int close() { return isOpen() && ::close(std::exchange(value_, -1)) != 0 ? errno : 0; }

private:
    int value_;
};

/// Writes every byte, however slowly they are taken. Returns 0, or the errno of the failure.
int writeAll(int descriptor, std::string_view bytes);

/// Reads "file: cannot ACTION: the system's words for the errno".
inline Error systemError(std::string_view file, const char* action, int code) {
    return {file, std::string("cannot ") + action + ": " + std::generic_category().message(code)};
}

}  // namespace kouten
