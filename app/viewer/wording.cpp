#include "app/viewer/wording.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <kouten/collision/target.h>
#include <kouten/core/error.h>

#include "app/stage/numbers.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

std::string spellComponent(double value, double size) {
    constexpr int kDigitsOfSize = 5;
    constexpr int kMostDigits = 17;

    const double decade = std::floor(std::log10(size > 0 ? size : 1));
    const double digits = std::floor(std::log10(std::abs(value))) - decade + kDigitsOfSize;
    if (!(digits >= 1)) {
        return "0";
    }
    const int shown = static_cast<int>(std::min<double>(digits, kMostDigits));
    return fmt::format("{}", parseNumber(fmt::format("{:.{}g}", value, shown)).value_or(value));
}

std::vector<std::string_view> numberWordsOf(std::string_view text) {
    std::vector<std::string_view> words = splitAtAny(text, ", \t()[]");
    std::erase(words, std::string_view());
    return words;
}

}  // namespace

std::string spellNumber(double value) {
    return fmt::format("{:.6g}", value + 0.0);
}

std::string spellVector(const Vec3& vector, double size) {
    return fmt::format("{}, {}, {}", spellComponent(vector.x, size), spellComponent(vector.y, size),
                       spellComponent(vector.z, size));
}

Vec3 readVector(std::string_view text, const Vec3& before, double size) {
    const std::vector<std::string_view> words = numberWordsOf(text);
    Vec3 vector(NAN);
    for (int axis = 0; axis < 3 && words.size() == 3; ++axis) {
        const std::string_view word = words[static_cast<std::size_t>(axis)];
        const bool is_untouched = word != "0" && word == spellComponent(before[axis], size);
        vector[axis] = is_untouched ? before[axis] : parseNumber(word).value_or(NAN);
    }
    if (!isValidPoint(vector)) {
        throw Error(quote(text) + ": expected three numbers up to 1e50, as in 1, 0, -2.5");
    }
    return vector;
}

std::array<double, 2> readRange(std::string_view text) {
    const std::vector<std::string_view> words = numberWordsOf(text);
    const double low = words.size() == 2 ? parseNumber(words[0]).value_or(NAN) : NAN;
    const double high = words.size() == 2 ? parseNumber(words[1]).value_or(NAN) : NAN;
    if (!(low < high) || !std::isfinite(low) || !std::isfinite(high)) {
        throw Error(quote(text) + ": expected two numbers, the lower first, as in -0.5, 2");
    }
    return {low, high};
}

std::string spellBits(std::uint32_t bits) {
    if (bits == kAllGroups) {
        return "all";
    }
    return bits < 256 ? std::to_string(bits) : fmt::format("{:#x}", bits);
}

std::uint32_t readBits(std::string_view text) {
    if (const auto bits = lowerCase(text) == "all" ? kAllGroups : parseBits(text)) {
        return *bits;
    }
    throw Error(quote(text) + ": expected up to 32 bits, as in 5, 0b101, 0xff or all");
}

std::string spellCount(std::uint64_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", withThousands(count), count == 1 ? one : several);
}

std::string breakAtSpaces(std::string text, const std::function<bool(std::string_view)>& fits) {
    std::size_t line = 0;
    for (std::size_t space = text.find(' '); space < text.size();) {
        const std::size_t next = std::min(text.find(' ', space + 1), text.size());
        if (!fits(std::string_view(text).substr(line, next - line))) {
            text[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return text;
}

}  // namespace kouten::app
