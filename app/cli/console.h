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

}  // namespace kouten::cli
