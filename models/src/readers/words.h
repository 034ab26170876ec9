#pragma once

// The words and numbers of a line, in any of the text formats.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "models/src/readers/byte_stream.h"

namespace kouten::readers {

inline bool isGraphicAscii(char c) {
    return c > ' ' && c < '\x7F';
}

inline bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

/// The length of the blank that a text starts with, or 0. The text is not empty.
std::size_t blankSize(std::string_view text);

/// Takes the first word off the text, and returns it. Empty if there is none.
std::string_view takeWord(std::string_view& text);

/// Without the blanks and padding at either end.
std::string_view trimmed(std::string_view text);

/// Takes the first word off the stream's current line, and refuses it unless it is a number.
double takeNumberOfLine(std::string_view& line, const ByteStream& stream);

/// Empty unless it is a whole number from 0 to 2^53.
inline std::optional<std::size_t> asCount(std::optional<double> number) {
    if (!number || !(*number >= 0 && *number <= 0x1p53)) {
        return std::nullopt;
    }
    const auto count = static_cast<std::int64_t>(*number);
    return static_cast<double>(count) == *number ? std::optional<std::size_t>(count) : std::nullopt;
}

}  // namespace kouten::readers
