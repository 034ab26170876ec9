#include "app/script/run/number_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace kouten::script {
namespace {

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

}  // namespace kouten::script
