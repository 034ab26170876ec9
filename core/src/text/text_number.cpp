#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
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

/// Without a precision, it is the shortest that reads back as the number.
Decimal decimalOf(double number, auto... precision) {
    std::array<char, 800> text;
    char* const end = std::to_chars(text.begin(), text.end(), std::abs(number),
                                    std::chars_format::scientific, precision...)
                          .ptr;
    *end = '\0';

    char* const mark = std::find(text.begin(), end, 'e');
    Decimal decimal{std::string(text.begin(), mark), std::atoi(mark + 1) + 1};
    std::erase(decimal.digits, '.');
    decimal.digits.resize(std::max<std::size_t>(decimal.digits.find_last_not_of('0') + 1, 1));
    return decimal;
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

Decimal exactDecimalOf(double number) {
    constexpr int kMostDigitsOfADouble = 767;

    return decimalOf(number, kMostDigitsOfADouble);
}

std::string floatText(double number) {
    if (std::isnan(number)) {
        return "NaN";
    }
    const std::string sign = std::signbit(number) ? "-" : "";
    if (std::isinf(number)) {
        return sign + "Infinity";
    }

    // Java takes two digits at the least, which differs from the shortest form only near underflow.
    auto [digits, point] = decimalOf(number);
    if (digits.size() == 1) {
        const Decimal longer = decimalOf(number, 1);
        digits = longer.digits;
        point = longer.point;
    }

    std::string exponent;
    if (point < -2 || point > 7) {
        exponent.append("E").append(std::to_string(point - 1));
        point = 1;
    } else if (point < 1) {
        digits = std::string(static_cast<std::size_t>(1 - point), '0') + digits;
        point = 1;
    }
    const auto whole = static_cast<std::size_t>(point);
    digits.resize(std::max(digits.size(), whole + 1), '0');
    return sign + digits.substr(0, whole) + "." + digits.substr(whole) + exponent;
}

}  // namespace kouten
