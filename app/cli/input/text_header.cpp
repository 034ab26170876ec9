// What stands above the first row: titles, comments and a header.

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "app/cli/input/text_table.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// More than any export has, and few enough to give up soon on a file of something else.
constexpr std::size_t kMaxTitleLines = 1000;

/// As in "0,1,2", which pandas writes above columns without names.
bool numbersTheColumns(std::string line, TableKind kind) {
    std::ranges::replace_if(
        line, [](char c) { return c == ';' || c == '\t'; }, ',');
    return line == (kind == TableKind::Rays ? "0,1,2,3,4,5" : "0,1,2");
}

/// Reads the first record as a header. If it only comes close to being one, `flaw` says why.
std::optional<TextLayout> readHeader(std::string_view text, TableKind kind, std::string& flaw) {
    Record record;
    for (const char separator : kSeparators) {
        record.split(text, separator, valueCount(kind) - 1);
        const bool is_numbered = record.text.starts_with(separator) && separator != kBlanks &&
                                 numbersTheColumns(std::string(record.text.substr(1)), kind);
        std::vector<std::string> names;
        for (const Cell& cell : record.cells) {
            // Between blanks, a unit in brackets looks like a cell of its own.
            if (separator != kBlanks || cell.text.find_first_of("([") != 0) {
                names.emplace_back(is_numbered && !names.empty() ? valueName(kind, names.size() - 1)
                                                                 : cell.text);
            }
        }

        const NamedColumns found = findColumns(names, kind);
        if (found.flaw.empty() && !record.has_stray_quote) {
            const bool is_ours =
                text.starts_with("ray,hit,") || text.starts_with("query,distance,");
            return TextLayout{
                .kind = kind,
                .columns = found.columns,
                .separator = names.size() > valueCount(kind) ? separator : kAnySeparator,
                .header = std::string(record.text),
                .width = names.size(),
                .has_missing_points = is_ours && kind == TableKind::Points,
                .names = names};
        }
        flaw = flaw.empty() && found.columns.size() >= 2 ? found.flaw : flaw;
    }
    return std::nullopt;
}

/// What a comment says, without its # marks or a label such as "Columns:".
std::string_view namesInComment(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of("# "), line.size()));
    for (const std::string_view label : {"columns", "cols", "fields", "format", "header", "are"}) {
        if (lowerCase(line.substr(0, line.find_first_of(" :="))) == label) {
            line.remove_prefix(std::min(line.find_first_not_of(" :=", label.size()), line.size()));
        }
    }
    return line;
}

/// As in "m, m, m, -, -, -" or "--- --- ---" below a header.
bool isUnitsOrRule(std::string_view line) {
    bool has_any =
        line.find("--") != std::string_view::npos || line.find("==") != std::string_view::npos;
    for (const std::string_view word : splitAtAny(line, ",;\t \"()[]-=+|")) {
        if (!word.empty() && std::ranges::count(kUnits, word) == 0) {
            return false;
        }
        has_any = has_any || !word.empty();
    }
    return has_any;
}

std::optional<std::string> faultOfLine(std::string_view line, const TextLayout& layout) {
    TableBlock block{.text = std::string(line)};
    parseRows(layout, 0, block);
    return block.fault;
}

/// Completes a header by the first row. As far as that has numbers, every row must have them.
TextLayout withFirstRow(TextLayout layout, std::string_view text) {
    Record record;
    record.split(text, layout.separator, layout.lastColumn());
    const std::size_t most = std::min(record.cells.size(), layout.width);
    layout.least_width = layout.lastColumn() + 1;
    while (layout.least_width < most && record.cells[layout.least_width].number) {
        ++layout.least_width;
    }
    return layout;
}

/// A header in a comment counts only if the first row fits it.
bool fitsHeader(std::string_view text, const TextLayout& layout) {
    Record record;
    record.split(text, layout.separator, layout.lastColumn());
    return !faultOfLine(record.text, layout) &&
           (layout.separator == kAnySeparator || record.cells.size() == layout.width);
}

std::string describeTitle(std::string_view line, TableKind kind) {
    return fmt::format("{}; text above the first {} needs a # before it, or a header that names {}",
                       faultOfLine(line, {.kind = kind}).value_or(""), rowNoun(kind),
                       valueNames(kind));
}

bool hasOnlyNumbers(std::string_view line) {
    Record record;
    record.splitNumbers(trimmed(line));
    const auto is_text = [](const Cell& cell) { return !cell.number && !cell.text.empty(); };
    return record.numberCount() >= 2 && std::ranges::none_of(record.cells, is_text);
}

}  // namespace

TextLayout readTextLayout(TextLines& lines, TableKind kind) {
    std::optional<TextLayout> header;
    std::optional<TextLayout> commented;

    // A line of text is a title only if a header follows. Otherwise it is this error.
    std::optional<Error> title_error;
    std::size_t title_count = 0;

    std::string_view text;
    for (std::string_view line;
         !(text = lines.peekRecord()).empty() && title_count <= kMaxTitleLines; lines.skip(line)) {
        line = firstLine(text);
        std::string flaw;
        if (line.size() > kMaxRecordSize) {
            break;
        }
        if (isComment(line)) {
            if (const auto& layout = header ? header : commented;
                layout && faultOfLine(line, *layout)) {
                return *layout;
            }
            const std::optional<TextLayout> named = readHeader(namesInComment(line), kind, flaw);
            commented = named ? named : commented;
        } else if (const std::optional<TextLayout> named = readHeader(text, kind, flaw)) {
            header = named;
            line = text.substr(0, named->header.size());
        } else if (holdsNothing(line) ||
                   (header || commented ? isUnitsOrRule(line) : line.starts_with("sep="))) {
            continue;
        } else if (header || (commented && fitsHeader(text, *commented))) {
            return withFirstRow(header ? *header : *commented, text);
        } else if (numbersTheColumns(std::string(line), kind)) {
            throw lines.error(
                fmt::format("{} may be a {}, or a header that numbers the columns; put the header "
                            "{} above it or in its place",
                            quote(line), rowNoun(kind), valueNames(kind)));
        } else if (hasOnlyNumbers(line)) {
            break;
        } else {
            if (++title_count == 1 || !flaw.empty()) {
                title_error = lines.error(flaw.empty() ? describeTitle(line, kind) : flaw);
            }
            commented.reset();
        }
    }
    if (!header && (title_error || text.empty())) {
        throw title_error.value_or(
            Error(lines.name(), fmt::format("there are no {}s in it", rowNoun(kind))));
    }
    return header.value_or(TextLayout{.kind = kind});
}

}  // namespace kouten::cli
