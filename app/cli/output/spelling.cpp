#include "app/cli/output/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/compile.h>

#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// Below this a double holds every whole number.
constexpr double kMaxWholeNumber = 0x1p53;

bool looksLikeFormula(std::string_view cell) {
    // Japanese spreadsheets take the full-width signs too.
    constexpr std::array<std::string_view, 8> kSigns{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
    return std::ranges::any_of(kSigns, [&](auto sign) { return cell.starts_with(sign); });
}

}  // namespace

char* writeInteger(char* out, std::uint64_t value) {
    return std::to_chars(out, out + kMaxNumberSize, value).ptr;
}

char* writeExact(char* out, double value) {
    return fmt::format_to(out, FMT_COMPILE("{}"), value + 0.0);
}

char* writeRounded(char* out, double value, int digits) {
    return std::to_chars(out, out + kMaxNumberSize, value + 0.0, std::chars_format::general, digits)
        .ptr;
}

char* writeFixed(char* out, double value, int decimals) {
    static constexpr std::array<double, kMaxDecimals + 1> kScales{
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    const double units = std::abs(value) * kScales[decimals] + 0.5;
    if (!(units < kMaxWholeNumber)) {
        return writeRounded(out, value, 6);
    }

    // The digits come last first.
    auto digits = static_cast<std::uint64_t>(units);
    const bool is_negative = value < 0 && digits != 0;
    char* end = out;
    for (int place = -decimals; place <= 0 || digits != 0; ++place, digits /= 10) {
        if (place == 0 && decimals > 0) {
            *end++ = '.';
        }
        *end++ = static_cast<char>('0' + digits % 10);
    }
    if (is_negative) {
        *end++ = '-';
    }
    std::reverse(out, end);
    return end;
}

std::string jsonString(std::string_view text) {
    const std::string utf8 = toUtf8(text);
    std::string result = "\"";
    for (std::string_view rest = utf8; !rest.empty();) {
        const std::string_view character = firstCharacter(rest);
        rest.remove_prefix(character.size());
        if (character == "\"" || character == "\\") {
            result.append("\\").append(character);
        } else if (printable(character) != character) {
            result += fmt::format("\\u{:04x}", std::uint32_t{toCodePoints(character)[0]});
        } else {
            result += character;
        }
    }
    return result + '"';
}

std::string csvCell(std::string_view text) {
    std::string cell = printable(text);
    if (looksLikeFormula(cell)) {
        cell.insert(cell.begin(), '\'');
    }

    // Half the world's spreadsheets split at semicolons, where a formula could begin again.
    if (cell.find_first_of("\",;") == std::string::npos && !cell.starts_with(' ') &&
        !cell.ends_with(' ')) {
        return cell;
    }
    std::string quoted = "\"";
    for (const char c : cell) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

}  // namespace kouten::cli
