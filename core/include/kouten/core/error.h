#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kouten {

/// What every Kouten library throws for bad input. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause);

    /// Reads "file: cause".
    Error(std::string_view file, std::string_view cause);

    /// Reads "file:line: cause". Lines count from 1.
    Error(std::string_view file, std::size_t line, std::string_view cause);
};

}  // namespace kouten
