#include <kouten/core/error.h>

#include <fmt/format.h>

namespace kouten {

Error::Error(const std::string& cause) : std::runtime_error(cause) {}

Error::Error(std::string_view file, std::string_view cause)
    : Error(fmt::format("{}: {}", file, cause)) {}

Error::Error(std::string_view file, std::size_t line, std::string_view cause)
    : Error(fmt::format("{}:{}: {}", file, line, cause)) {}

}  // namespace kouten
