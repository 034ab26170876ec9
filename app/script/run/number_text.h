#pragma once

#include <string>

namespace kouten::script {

/// The shortest decimal that reads back as a finite number's magnitude: 0.digits times ten to the
/// power of `point`.
struct Decimal {
    std::string digits;
    int point = 0;
};

Decimal decimalOf(double number);

/// As Java prints it: 3.0, 1.0E10, 1.0E-4, NaN, Infinity.
std::string floatText(double number);

}  // namespace kouten::script
