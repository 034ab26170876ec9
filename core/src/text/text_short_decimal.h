#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kouten {

struct ShortDecimal {
    double value = 0;

    /// How many characters it takes; 0 if there is none.
    std::size_t size = 0;
};

/// The inner loop of parseNumber, for readers that find a word's end and its value in one pass.
///
/// It reads a text's start: perhaps a minus sign, then at most 15 characters that are digits or one
/// point. The digits and the power of ten are then exact doubles, so one division rounds correctly
/// (Clinger, 1990). The caller checks that the number ends there.
inline ShortDecimal readShortDecimal(std::string_view text) {
    static constexpr std::array kPowersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    static constexpr std::array kSigns{1.0, -1.0};

    // Signs come at random in a list of coordinates, so they are taken without a branch.
    const auto sign_size = static_cast<std::size_t>(text.starts_with('-'));
    const std::size_t end = std::min(text.size(), sign_size + kPowersOfTen.size());

    std::int64_t digits = 0;
    std::size_t next = sign_size;
    const auto read_digits = [&] {
        const std::size_t start = next;
        for (; next < end && text[next] >= '0' && text[next] <= '9'; ++next) {
            digits = 10 * digits + (text[next] - '0');
        }
        return next - start;
    };

    const std::size_t whole_places = read_digits();
    next += next < end && text[next] == '.' ? 1 : 0;
    const std::size_t decimal_places = read_digits();
    return {kSigns[sign_size] * static_cast<double>(digits) / kPowersOfTen[decimal_places],
            whole_places + decimal_places > 0 ? next : 0};
}

}  // namespace kouten
