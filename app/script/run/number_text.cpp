#include "app/script/run/number_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace kouten::script {

Decimal decimalOf(double number) {
    std::array<char, 32> text{};
    std::to_chars(text.begin(), text.end(), std::abs(number), std::chars_format::scientific);
    char* const mark = std::ranges::find(text, 'e');
    Decimal decimal{std::string(text.begin(), mark), std::atoi(mark + 1) + 1};
    std::erase(decimal.digits, '.');
    return decimal;
}

std::string floatText(double number) {
    if (std::isnan(number)) {
        return "NaN";
    }
    const std::string sign = std::signbit(number) ? "-" : "";
    if (std::isinf(number)) {
        return sign + "Infinity";
    }

    auto [digits, point] = decimalOf(number);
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
