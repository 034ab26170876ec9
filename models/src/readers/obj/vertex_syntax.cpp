#include "models/src/readers/obj/vertex_syntax.h"

#include <algorithm>
#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten::readers::obj {
namespace {

/// A comma that ends a word only separates it from the next.
std::string_view withoutLastComma(std::string_view word) {
    return word.ends_with(',') ? word.substr(0, word.size() - 1) : word;
}

/// Beside a decimal point, "1,250" may as well be a thousand and more.
bool mayGroupThousands(std::string_view word, std::string_view line) {
    const std::size_t comma = word.find(',');
    const std::size_t first_digit = word.find_first_of("0123456789");
    return comma != std::string_view::npos && comma + 4 == word.size() && first_digit < comma &&
           word[first_digit] != '0' && line.find('.') != std::string_view::npos;
}

double readUnusualNumber(std::string_view word, std::string_view line) {
    const auto number = parseNumber(withoutLastComma(word), DecimalMark::PointOrComma);
    if (!number) {
        throw Error(fmt::format("{} is not a number", quote(word)));
    }
    if (mayGroupThousands(withoutLastComma(word), line)) {
        throw Error(
            fmt::format("the comma in {} may mark decimals or thousands, since the line "
                        "has decimal points too",
                        quote(word)));
    }
    return *number;
}

bool isNumberLike(std::string_view word) {
    return word.find_first_not_of("0123456789+-.,/eE") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace

Numbers readNumbers(std::string_view text) {
    Numbers numbers;
    std::string_view rest = text;
    const auto add = [&](double value) {
        if (numbers.count < numbers.values.size()) {
            numbers.values[numbers.count] = value;
        }
        ++numbers.count;
    };

    while (!rest.empty()) {
        double value = 0;
        const char* stop =
            fast_float::from_chars(rest.data(), rest.data() + rest.size(), value).ptr;
        const auto size = static_cast<std::size_t>(stop - rest.data());
        if (size > 0 && (size == rest.size() || rest[size] == ' ')) {
            add(value);
            rest.remove_prefix(std::min(size + 1, rest.size()));
        } else if (const std::string_view word = takeWord(rest); !word.empty()) {
            const auto number = parseNumber(word);
            add(number ? *number : readUnusualNumber(word, text));
        }
    }
    return numbers;
}

Numbers readPosition(std::string_view text) {
    const Numbers numbers = readNumbers(text);
    if (numbers.count < 3) {
        throw Error(fmt::format("a vertex has only {} of its 3 coordinates; it looks cut short",
                                numbers.count));
    }
    for (std::size_t axis = 0; !isValidPoint(numbers.firstThree()); ++axis) {
        const std::string word = quote(takeWord(text));
        if (!std::isfinite(numbers.values[axis])) {
            throw Error(fmt::format("the coordinate {} is not a finite number", word));
        }
        if (std::abs(numbers.values[axis]) > kMaxCoordinate) {
            throw Error(fmt::format("the coordinate {} is beyond the limit of 1e50", word));
        }
    }
    return numbers;
}

void checkUnknownStatement(const Statement& statement) {
    const std::string_view word = statement.word;
    if (std::any_of(word.begin(), word.end(), [](unsigned char c) { return c < ' '; })) {
        throw Error(
            fmt::format("{} is not text; the file is damaged, or mixes encodings", quote(word)));
    }

    std::string_view arguments = statement.arguments;
    const std::string_view next_word = takeWord(arguments);
    if (isNumberLike(word) && (next_word.empty() || isNumberLike(next_word))) {
        throw Error(
            fmt::format("the line starts with the number {} and not with a keyword; it is "
                        "a bare list of points, or the rest of a broken line",
                        quote(word)));
    }

    // A keyword with something stuck to it, as in "v-1.5 0 0", "v,1,2,3" or "?v 1 2 3".
    std::string letters = lowerCase(word);
    std::erase_if(letters, [](char c) { return c < 'a' || c > 'z' || c == 'e'; });
    const bool is_geometry = letters == "v" || letters == "vt" || letters == "vn" || letters == "f";
    const bool is_comment = word.starts_with("//") || word.starts_with(';');
    if (is_geometry && !is_comment && (next_word.empty() || isNumberLike(next_word))) {
        throw Error(fmt::format("{} is not a keyword, but looks like a damaged \"{}\" statement",
                                quote(word), letters));
    }
}

}  // namespace kouten::readers::obj
