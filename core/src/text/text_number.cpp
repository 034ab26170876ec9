#include <algorithm>
#include <charconv>
#include <limits>

#include "core/src/text/text.h"
#include "core/src/text/text_short_decimal.h"

namespace kouten {
namespace {

constexpr std::string_view kUnicodeMinus = "\xE2\x88\x92";

bool isDecimalDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether a well-formed number that no double can hold is too large, rather than too small.
bool isAboveRange(std::string_view number) {
    const std::size_t exponent_start = std::min(number.find('e'), number.size());
    const std::size_t point = std::min(number.find('.'), exponent_start);
    const std::size_t first_digit = number.find_first_of("123456789");

    double exponent = 0;
    for (const char c : number.substr(exponent_start)) {
        exponent = isDecimalDigit(c) ? 10 * exponent + (c - '0') : exponent;
    }
    if (number.find("e-") != std::string_view::npos) {
        exponent = -exponent;
    }
    return static_cast<double>(point) - static_cast<double>(first_digit) + exponent > 0;
}

/// The slow way, for every spelling. The sign has been taken off.
std::optional<double> parseRespelled(std::string_view text, DecimalMark mark) {
    constexpr double kInfinite = std::numeric_limits<double>::infinity();

    std::string number = lowerCase(text);
    if (const std::size_t minus = number.find(kUnicodeMinus); minus != std::string::npos) {
        number.replace(minus, kUnicodeMinus.size(), 1, '-');
    }
    if (mark == DecimalMark::PointOrComma) {
        std::replace(number.begin(), number.end(), ',', '.');
    }

    // Microsoft's C library pads and rounds these like digits: 1.#INF00, 1.#IO, 1.#J, 1.#QNAN0.
    if (number.starts_with("1.#inf") || number == "\xE2\x88\x9E") {
        return kInfinite;
    }
    if (number.starts_with("1.#") || number == "nanq" || number == "nans") {
        return std::numeric_limits<double>::quiet_NaN();
    }

    if (isDecimalDigit(number.front()) || number.front() == '.') {
        std::replace(number.begin(), number.end(), 'd', 'e');
    }
    double value = 0;
    const char* const end = number.data() + number.size();
    const auto [stop, error] = std::from_chars(number.data(), end, value);
    if (stop != end || number.front() == '-') {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        return isAboveRange(number) ? kInfinite : 0;
    }
    return value;
}

}  // namespace

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
    if (text.empty()) {
        return std::nullopt;
    }

    if (const ShortDecimal number = readShortDecimal(text); number.size == text.size()) {
        return number.value;
    }

    double sign = text.front() == '-' ? -1 : 1;
    std::size_t sign_size = text.front() == '-' || text.front() == '+' ? 1 : 0;
    if (text.starts_with(kUnicodeMinus)) {
        sign = -1;
        sign_size = kUnicodeMinus.size();
    }
    text.remove_prefix(sign_size);
    if (text.empty() || text.front() == '-') {
        return std::nullopt;
    }

    double value = 0;
    const char* const end = text.data() + text.size();
    if (const auto [stop, error] = std::from_chars(text.data(), end, value);
        stop == end && error == std::errc()) {
        return sign * value;
    }
    const std::optional<double> respelled = parseRespelled(text, mark);
    return respelled ? std::optional(sign * *respelled) : std::nullopt;
}

}  // namespace kouten
