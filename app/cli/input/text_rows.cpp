#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "app/cli/input/text_table.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

using Cells = std::span<const Cell>;
using Fault = std::optional<std::string>;

enum DecimalMarks : unsigned { HasPoint = 1, HasComma = 2, MayBeThousands = 4 };

/// The marks of a number, or none if it cannot add to those known.
unsigned decimalMarksOf(const Cell& cell, unsigned known) {
    const std::string_view number = cell.text;
    if (cell.is_plain && (known & HasPoint) != 0 &&
        (number.size() < 5 || number.end()[-4] != '.')) {
        return 0;
    }
    std::size_t mark = 0;
    while (mark < number.size() && number[mark] != '.' && number[mark] != ',') {
        ++mark;
    }
    if (mark == number.size()) {
        return 0;
    }

    // One to three digits that do not start with 0, the mark, and three more digits.
    constexpr std::string_view kDigits = "0123456789";
    const std::size_t first = number.size() == mark + 4 ? number.find_first_of(kDigits) : mark;
    const bool may_group = first < mark && mark - first <= 3 && number[first] != '0' &&
                           number.find_first_not_of(kDigits, mark + 1) == std::string_view::npos;
    return (number[mark] == '.' ? HasPoint : HasComma) | (may_group ? MayBeThousands : 0U);
}

/// A table need not start in a sheet's first column, nor end in its last.
Cells withoutEmptyMargins(Cells cells) {
    while (!cells.empty() && cells.back().text.empty()) {
        cells = cells.first(cells.size() - 1);
    }
    while (!cells.empty() && cells.front().text.empty()) {
        cells = cells.subspan(1);
    }
    return cells;
}

/// A spreadsheet's row of totals has a number in every column, and would pass for one more ray.
bool isTotalsLabel(std::string_view label) {
    constexpr std::array<std::string_view, 11> kLabels{
        "total", "totals", "grand total", "subtotal", "sum", "average",
        "summe", "gesamt", "合計",        "小計",     "平均"};
    label.remove_suffix(label.ends_with(':') ? 1 : 0);
    return std::ranges::find(kLabels, lowerCase(label)) != kLabels.end();
}

/// Surplus cells are harmless if they are empty, or the rest of a note in the last column.
/// Otherwise a separator within some cell has pushed the numbers out of their columns.
bool hasRightWidth(Cells cells, const TextLayout& layout) {
    if (cells.size() == layout.width || layout.separator == kAnySeparator) {
        return cells.size() == layout.width;
    }
    if (cells.size() < layout.width) {
        return cells.size() > layout.lastColumn() && cells.size() >= layout.least_width;
    }
    return layout.lastColumn() + 1 == layout.width
               ? withoutEmptyMargins(cells.subspan(layout.width)).empty()
               : !cells[layout.width - 1].number;
}

std::string describeWidth(Cells cells, std::string_view text, const TextLayout& layout) {
    const bool is_long = cells.size() > layout.width;
    const std::string found = fmt::format("found {} in {}", cells.size(), quote(text));
    if (layout.header.empty()) {
        return fmt::format("expected {} numbers ({}), but {}{}", layout.width,
                           valueNames(layout.kind), found,
                           is_long ? "; further columns need a header that names them" : "");
    }
    return fmt::format("expected {} cells, as in the header, but {}{}", layout.width, found,
                       is_long ? "; a cell that holds the separator needs quotes" : "");
}

std::string describeCell(const Cell& cell) {
    if (cell.text.empty()) {
        return "is empty";
    }
    const bool has_only_digits =
        cell.text.size() > 1 &&
        cell.text.find_first_not_of("0123456789.,' \u00A0\u202F", 1) == std::string_view::npos;
    return fmt::format(
        "is {}, {}{}", quote(cell.text),
        cell.number ? "whose comma may mark decimals or thousands" : "which is not a number",
        has_only_digits ? "; write it with a decimal point and no thousands separator" : "");
}

void addOthers(Cells cells, const TextLayout& layout, TableBlock& block) {
    for (const std::size_t index : layout.others) {
        const Cell cell = index < cells.size() ? cells[index] : Cell();
        const double flag = cell.text == "true" ? 1 : cell.text == "false" ? 0 : NAN;
        block.others.push_back(cell.number.value_or(flag));
    }
}

/// Adds the record's row to the block, unless it has a fault.
Fault addRow(const Record& record, char separator, const TextLayout& layout, TableBlock& block) {
    const Cells cells =
        layout.separator != kAnySeparator ? record.cells : withoutEmptyMargins(record.cells);
    if (!hasRightWidth(cells, layout)) {
        return describeWidth(cells, record.text, layout);
    }
    const auto is_missing = [&](const Column& column) {
        const Cell& cell = cells[column.index];
        return cell.text.empty() || !std::isfinite(cell.number.value_or(0));
    };
    if (layout.has_missing_points && std::ranges::any_of(layout.columns, is_missing) &&
        !holdsNothing(record.text)) {
        block.rows.push_back({NAN, NAN, NAN});
        addOthers(cells, layout, block);
        return std::nullopt;
    }

    Row row = kDefaultRow;
    unsigned marks = block.decimal_marks;
    for (const Column& column : layout.columns) {
        const Cell& cell = cells[column.index];
        const unsigned own_marks = decimalMarksOf(cell, marks);
        if (cell.number && (separator != ',' || own_marks != (HasComma | MayBeThousands))) {
            row[column.value] = *cell.number;
            marks |= own_marks;
        } else if (!cell.text.empty() || column.value < valueCount(layout.kind)) {
            return fmt::format("{} {}", valueName(layout.kind, column.value), describeCell(cell));
        }
    }

    if (!cells[0].number && isTotalsLabel(cells[0].text)) {
        return fmt::format("{} looks like a row of totals, not a {}; remove or rename it",
                           quote(cells[0].text), rowNoun(layout.kind));
    }
    if (areAmbiguous(marks)) {
        return "the file has both decimal points and decimal commas by this line, so a number like "
               "1,500 or 1.500 may mean 1500; use one decimal mark and no thousands separator";
    }
    Fault fault = findFault(row, layout.kind);
    if (!fault) {
        block.rows.push_back(row);
        addOthers(cells, layout, block);
        block.decimal_marks = marks;
    }
    return fault;
}

/// Under a header that starts with a column of names, "#1,0,3,0" may be the row named #1.
Fault checkComment(std::string_view line, const TextLayout& layout) {
    line = trimmed(line);
    if (layout.separator == kAnySeparator || line == "#" || line[1] == ' ') {
        return std::nullopt;
    }
    Record record;
    record.split(line, layout.separator, layout.lastColumn());
    if (TableBlock ignored; addRow(record, layout.separator, layout, ignored)) {
        return std::nullopt;
    }
    return fmt::format(
        "{} may be a {} or a comment; put its first cell in quotes, or a space after the #",
        quote(line), rowNoun(layout.kind));
}

}  // namespace

bool areAmbiguous(unsigned decimal_marks) {
    return decimal_marks == (HasPoint | HasComma | MayBeThousands);
}

void parseRows(const TextLayout& layout, unsigned decimal_marks, TableBlock& block) {
    block.rows.clear();
    block.others.clear();
    block.fault.reset();
    block.line_count = 0;
    block.decimal_marks = decimal_marks;

    Record record;
    const bool is_fixed = layout.separator != kAnySeparator;
    char separator = is_fixed ? layout.separator : kBlanks;
    const std::size_t comments_from = is_fixed ? layout.lastColumn() : 0;
    for (std::string_view rest = block.text; !rest.empty();) {
        const std::string_view line = firstLine(rest);
        const bool is_comment = isComment(line);
        record.split(is_fixed && !is_comment ? rest : line, separator, comments_from);
        const std::size_t size = record.text.size();

        if (line.size() > kMaxRecordSize) {
            block.fault =
                fmt::format("the line is longer than {} MiB, the limit", kMaxRecordSize >> 20);
        } else if (is_comment) {
            block.fault = checkComment(line, layout);
        } else if (is_fixed && (record.has_stray_quote || size > kMaxRecordSize)) {
            block.fault = "a quote is opened, and not closed at the end of a cell";
        } else if ((block.fault = addRow(record, separator, layout, block))) {
            if (holdsNothing(line) || trimmed(record.text) == trimmed(layout.header)) {
                block.fault.reset();
            } else if (!is_fixed) {
                separator = record.splitNumbers(trimmed(line));
                block.fault = addRow(record, separator, layout, block);
            }
            if (block.fault && trimmed(line).find('\0') != std::string_view::npos) {
                block.fault = "this is binary data, or UTF-16 without a byte order mark";
            }
        }
        if (block.fault) {
            return;
        }
        block.line_count += record.line_count;
        rest.remove_prefix(std::min(size + 1, rest.size()));
    }
}

}  // namespace kouten::cli
