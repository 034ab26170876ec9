#pragma once

// The headers of the binary formats. Each keeps its size whatever the count of rows, so that it can
// be written last.

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace kouten::cli {

static_assert(std::endian::native == std::endian::little,
              "numbers are written as they lie in memory");

/// NumPy format 1.0. Both arguments are Python, as in "'<f4'" and "(480, 640)".
std::string npyHeader(std::string_view type, std::string_view shape);

/// For vertices that have these `property` lines.
std::string plyHeader(std::string_view properties, std::uint64_t count);

}  // namespace kouten::cli
