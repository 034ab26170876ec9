#include <algorithm>
#include <limits>

#include <fast_float/fast_float.h>

#include "core/src/text/text.h"

namespace kouten {
namespace {

/// A number out of range reads as zero or infinity, which newer versions also flag as an error.
std::optional<double> parsePlainNumber(std::string_view text) {
    double value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    const bool is_whole = stop == end && error != std::errc::invalid_argument;
    return is_whole ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
    constexpr std::string_view kUnicodeMinus = "\xE2\x88\x92";

    if (const std::optional<double> plain = parsePlainNumber(text)) {
        return plain;
    }

    std::string number = lowerCase(text);
    for (int place = 0; place < 2; ++place) {  // The number's own, and its exponent's.
        if (const std::size_t minus = number.find(kUnicodeMinus); minus != std::string::npos) {
            number.replace(minus, kUnicodeMinus.size(), 1, '-');
        }
    }
    if (mark == DecimalMark::PointOrComma) {
        std::replace(number.begin(), number.end(), ',', '.');
    }
    const double sign = number.starts_with('-') ? -1 : 1;
    number.erase(0, number.starts_with('-') || number.starts_with('+') ? 1 : 0);

    // Microsoft's C library pads and rounds these like digits: 1.#INF00, 1.#IO, 1.#J, 1.#QNAN0.
    if (number.starts_with("1.#inf") || number == "\xE2\x88\x9E") {
        return sign * std::numeric_limits<double>::infinity();
    }
    if (number.starts_with("1.#") || number == "nanq" || number == "nans") {
        return std::numeric_limits<double>::quiet_NaN();
    }

    std::replace(number.begin(), number.end(), 'd', 'e');
    const std::optional<double> size = parsePlainNumber(number);
    return size && !number.starts_with('-') ? std::optional(sign * *size) : std::nullopt;
}

}  // namespace kouten
