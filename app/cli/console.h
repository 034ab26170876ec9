#pragma once

#include <string_view>

namespace kouten::cli {

/// The file descriptors that stand for standard input, output and error.
struct Console {
    int in = 0;
    int out = 1;
    int err = 2;

    /// Each writes one line to standard error, with control characters escaped.
    void warn(std::string_view message) const;
    void reportError(std::string_view message) const;
};

/// Writes every byte, however slowly they are taken. Returns 0, or the errno of the failure.
int writeAll(int descriptor, std::string_view bytes);

}  // namespace kouten::cli
