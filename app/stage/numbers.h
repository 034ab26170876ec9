#pragma once

// Whole numbers as people read and type them, in the command and in the viewer.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kouten::app {

/// As in 1,234,567.
std::string withThousands(std::uint64_t value);

/// Up to 32 bits, in decimal or as 0xff or 0b101.
std::optional<std::uint32_t> parseBits(std::string_view text);

}  // namespace kouten::app
