#pragma once

// How single values are spelled. The writers fill a buffer of kMaxNumberSize bytes or more, and
// return the end of what they wrote. None of them writes a negative zero.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kouten::cli {

inline constexpr std::size_t kMaxNumberSize = 32;

/// The most decimals for writeFixed.
inline constexpr int kMaxDecimals = 12;

char* writeInteger(char* out, std::uint64_t value);

/// The shortest text that reads back as the same double.
char* writeExact(char* out, double value);

/// Rounded to at most 17 significant digits, without trailing zeros.
char* writeRounded(char* out, double value, int digits);

/// With this many decimals; or with an exponent, if that would show more digits than a double has.
char* writeFixed(char* out, double value, int decimals);

/// In quotes, with every control character escaped.
std::string jsonString(std::string_view text);

/// Quoted if need be, and with an apostrophe before what a spreadsheet would take for a formula.
/// Control characters are spelled out, so a row is always one line.
std::string csvCell(std::string_view text);

}  // namespace kouten::cli
