#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <kouten/core/error.h>

namespace kouten::script {

struct Location {
    /// Owned by the Program. Null outside any file.
    const std::string* file = nullptr;
    std::size_t line = 0;

    bool operator==(const Location&) const = default;
};

/// An Error that already names its file and line.
class ScriptError : public Error {
public:
    ScriptError(const Location& where, std::string_view cause)
        : Error(*where.file, where.line, cause) {}
};

}  // namespace kouten::script
