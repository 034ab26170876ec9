#include "app/cli/input/record.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fast_float/fast_float.h>

#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kNowhere = std::string_view::npos;

/// The closing quote of a cell that opens at `start`. A doubled quote is part of the text.
std::size_t findClosingQuote(std::string_view text, std::size_t start) {
    std::size_t close = text.find('"', start + 1);
    while (close != kNowhere && text.substr(close).starts_with("\"\"")) {
        close = text.find('"', close + 2);
    }
    return close;
}

std::optional<double> parseCell(std::string_view text) {
    // Without a digit on each side, a comma may be a separator, as in "1 ,2 ,3".
    if (text.empty() || text.starts_with(',') || text.ends_with(',')) {
        return std::nullopt;
    }

    // The usual names and decimal commas are spared the search for rarer spellings.
    double number = 0;
    const char* const end = text.data() + text.size();
    const fast_float::parse_options with_comma(fast_float::chars_format::general, ',');
    const auto parsed = fast_float::from_chars_advanced(text.data(), end, number, with_comma);
    if (parsed.ec == std::errc() && parsed.ptr == end) {
        return number;
    }
    const bool is_name =
        parsed.ptr == text.data() && std::isalpha(static_cast<unsigned char>(text[0])) != 0;
    return is_name ? std::nullopt : parseNumber(text, DecimalMark::PointOrComma);
}

}  // namespace

void Record::split(std::string_view rest, char separator, std::size_t comments_from) {
    cells.clear();
    line_count = 1;
    has_stray_quote = false;

    std::size_t at = 0;
    const auto next = [&] { return at < rest.size() ? rest[at] : '\n'; };
    const auto at_separator = [&] {
        return next() == separator || (next() == '\t' && separator == kBlanks);
    };
    const auto at_end = [&](std::size_t cell) {
        return next() == '\n' || (next() == '#' && cell >= comments_from && at > 0 &&
                                  (rest[at - 1] == ' ' || rest[at - 1] == '\t') &&
                                  isComment(firstLine(rest.substr(at))));
    };

    for (std::size_t index = 0;; ++index, ++at) {
        while (next() == ' ' || (next() == '\t' && separator != '\t')) {
            ++at;
        }
        if (separator == kBlanks && at_end(index)) {
            break;
        }

        // A cell is nearly always one plain number, which is then read in passing.
        const std::size_t start = at;
        double number = 0;
        const auto parsed =
            fast_float::from_chars(rest.data() + at, rest.data() + rest.size(), number);
        at = static_cast<std::size_t>(parsed.ptr - rest.data());
        Cell& cell = cells.emplace_back();
        if (parsed.ec == std::errc() && (at_separator() || next() == '\n')) {
            cell = {{rest.data() + start, at - start}, number, true};
        } else {
            const std::size_t close =
                rest.substr(start).starts_with('"') ? findClosingQuote(rest, start) : start;
            const std::string_view quoted =
                close == start ? "" : rest.substr(0, close).substr(start + 1);
            for (at = std::min(close, rest.size()); !at_separator() && !at_end(index);) {
                ++at;
            }
            const std::string_view whole = trimmed(rest.substr(start, at - start));
            const bool is_quoted = close != start && whole.size() == quoted.size() + 2;
            const auto breaks = static_cast<std::size_t>(std::ranges::count(quoted, '\n'));
            line_count += breaks;
            has_stray_quote |= close == kNowhere || (breaks > 0 && !is_quoted);
            cell.text = is_quoted ? trimmed(quoted) : whole;
            cell.number = parseCell(cell.text);
        }
        if (!at_separator()) {
            break;
        }
    }
    text = rest.substr(0, rest.find('\n', at));
}

char Record::splitNumbers(std::string_view line) {
    constexpr std::string_view kCandidates = ";, ";
    const char best = *std::ranges::max_element(kCandidates, {}, [&](char separator) {
        split(line, separator);
        return std::pair(numberCount(), cells.size() > 1);
    });

    // Two vectors as the command line spells them: 0,3,0 0,-1,0.
    split(line, line.find(';') == kNowhere ? kBlanks : ';');
    const auto is_vector = [](const Cell& cell) { return std::ranges::count(cell.text, ',') == 2; };
    if (cells.size() == 2 && std::ranges::all_of(cells, is_vector)) {
        Record direction;
        direction.split(cells[1].text, ',');
        split(cells[0].text, ',');
        cells.insert(cells.end(), direction.cells.begin(), direction.cells.end());
    } else {
        split(line, best);
    }
    return best;
}

std::size_t Record::numberCount() const {
    return std::ranges::count_if(cells, [](const Cell& cell) { return cell.number.has_value(); });
}

std::size_t recordSize(std::string_view text, char separator, std::size_t comments_from) {
    Record record;
    record.split(isComment(firstLine(text)) ? firstLine(text) : text, separator, comments_from);
    return record.text.size();
}

std::string_view trimmed(std::string_view text) {
    constexpr std::array kSpaces{" "sv, "\t"sv, "\n"sv, "\f"sv, "\u00A0"sv, "\u3000"sv, kUtf8Mark};
    const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
    if (text.empty() || (is_plain(text.front()) && is_plain(text.back()))) {
        return text;
    }
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view space : kSpaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }

        // Zero bytes before a number are no padding: they stand where its start was lost.
        text = text.substr(0, text.find_last_not_of("\0\x1A"sv) + 1);
    }
    return text;
}

bool isComment(std::string_view line) {
    // Not past a tab, which may end an empty cell. holdsNothing finds the comments behind one.
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (!line.starts_with('#')) {
        return false;
    }

    // In any language: #N/A, #NV, #VALUE!, #NAME?, or ##### for a number too wide for its column.
    const std::string_view cell = line.substr(0, line.find_first_of(",;\t "));
    const std::string_view rest = line.substr(cell.size());
    if (cell.find_first_not_of('#') == kNowhere) {
        return cell.size() < 4 || rest.starts_with(' ') ||
               rest.find_first_of("0123456789") == kNowhere;
    }
    const bool is_code =
        cell.ends_with('!') || cell.ends_with('?') || cell == "#NV" || cell.starts_with("#N/");
    const bool is_prose =
        rest.size() > 1 && rest[0] == ' ' && std::isalpha(static_cast<unsigned char>(rest[1])) != 0;
    return !is_code || is_prose || cell.size() <= 2 ||
           cell.find_first_of("abcdefghijklmnopqrstuvwxyz") != kNowhere;
}

bool holdsNothing(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("\"#")) {
        line.remove_prefix(findClosingQuote(line, 0) + 1);
    }
    return isComment(line) || line.find_first_not_of(",;\t \"") == kNowhere;
}

}  // namespace kouten::cli
