#pragma once

#include <string>

namespace kouten::script {

/// A finite number's magnitude: 0.digits times ten to the power of `point`.
struct Decimal {
    /// They end in a zero only if that is all.
    std::string digits;

    int point = 0;
};

Decimal exactDecimalOf(double number);

/// As Java prints it: 3.0, 1.0E10, 1.0E-4, NaN, Infinity.
std::string floatText(double number);

}  // namespace kouten::script
