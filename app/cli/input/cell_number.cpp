#include "app/cli/input/cell_number.h"

#include <algorithm>
#include <charconv>

#include "app/cli/input/record.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// One to three digits that do not start with 0, the mark, and three more digits.
inline bool looksLikeThousands(std::string_view number, char mark) {
    if (number.size() < 5 || number[number.size() - 4] != mark) {
        return false;
    }
    const std::size_t mark_at = number.size() - 4;
    const std::size_t first_digit = number.find_first_of(kDigits);
    return first_digit < mark_at && mark_at - first_digit <= 3 && number[first_digit] != '0' &&
           number.find_first_not_of(kDigits, mark_at + 1) == std::string_view::npos;
}

inline void notePoint(std::string_view number, DecimalMarks& marks) {
    marks.point = marks.point || number.find('.') != std::string_view::npos;
    marks.point_like_thousands = marks.point_like_thousands || looksLikeThousands(number, '.');
}

std::optional<double> readWithComma(std::string_view cell, char separator, DecimalMarks& marks) {
    // Without a digit on each side it may be a separator, as in "1 ,2 ,3".
    const std::size_t comma = cell.find(',');
    const auto is_digit = [&](std::size_t at) {
        return at < cell.size() && cell[at] >= '0' && cell[at] <= '9';
    };
    if (!is_digit(comma - 1) || !is_digit(comma + 1)) {
        return std::nullopt;
    }

    const bool like_thousands = looksLikeThousands(cell, ',');
    const std::optional<double> value = parseNumber(cell, DecimalMark::PointOrComma);
    if (!value || (like_thousands && separator == ',')) {
        return std::nullopt;
    }
    marks.comma = true;
    marks.comma_like_thousands |= like_thousands;
    return value;
}

}  // namespace

void DecimalMarks::add(const DecimalMarks& other) {
    point |= other.point;
    comma |= other.comma;
    point_like_thousands |= other.point_like_thousands;
    comma_like_thousands |= other.comma_like_thousands;
}

std::optional<double> readCellNumber(std::string_view cell, char separator, DecimalMarks& marks) {
    const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
    if (!cell.empty() && !(is_plain(cell.front()) && is_plain(cell.back()))) {
        cell = trimmed(cell);
    }

    // The mark that the file has used so far is tried first.
    if (marks.comma && cell.find(',') != std::string_view::npos) {
        return readWithComma(cell, separator, marks);
    }
    const std::optional<double> value = parseNumber(cell);
    if (!value) {
        return cell.find(',') == std::string_view::npos ? value
                                                        : readWithComma(cell, separator, marks);
    }
    notePoint(cell, marks);
    return value;
}

bool readPlainLine(std::string_view line, char separator, std::span<double> numbers,
                   DecimalMarks& marks) {
    const char other_separator = separator == kBlanks ? '\t' : separator;
    const char* next = line.data();
    const char* const end = next + line.size();
    for (double& number : numbers) {
        if (next != line.data()) {
            if (next == end || (*next != separator && *next != other_separator)) {
                return false;
            }
            ++next;
        }
        while (next != end && *next == ' ') {
            ++next;
        }
        const auto [stop, error] = std::from_chars(next, end, number);
        if (error != std::errc()) {
            return false;
        }
        notePoint({next, stop}, marks);
        next = stop;
    }
    return next == end;
}

std::string describeBadCell(std::string_view cell) {
    if (trimmed(cell).empty()) {
        return "is empty";
    }
    if (looksLikeThousands(cell, ',') && parseNumber(cell, DecimalMark::PointOrComma)) {
        return "is " + quote(cell) +
               ", whose comma may mark decimals or thousands; write it with a decimal point and "
               "no thousands separator";
    }

    const bool is_grouped =
        std::ranges::count_if(cell, [](char c) { return c == ',' || c == '.'; }) > 1 ||
        cell.find_first_of("' \xA0\xAF") != std::string_view::npos;
    const bool has_words = std::ranges::any_of(cell, [](char c) { return c >= 'A' && c <= 'z'; });
    return "is " + quote(cell) + ", which is not a number" +
           (is_grouped && !has_words ? "; write it without thousands separators" : "");
}

}  // namespace kouten::cli
