#include "app/cli/input/row_parser.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/format.h>

#include <kouten/core/geometry.h>

#include "app/cli/input/record.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

using Cells = std::span<const std::string_view>;

/// A table need not start in a sheet's first column, nor end in its last.
Cells withoutEmptyMargins(Cells cells) {
    while (!cells.empty() && cells.back().empty()) {
        cells = cells.first(cells.size() - 1);
    }
    while (!cells.empty() && cells.front().empty()) {
        cells = cells.subspan(1);
    }
    return cells;
}

/// A spreadsheet's row of totals has a number in every column, and would pass for one more ray.
bool isTotalsLabel(std::string_view cell) {
    constexpr std::array<std::string_view, 11> kLabels{
        "total", "totals", "grand total", "subtotal", "sum", "average",
        "summe", "gesamt", "合計",        "小計",     "平均"};
    cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
    return cell.size() <= std::string_view("grand total").size() &&
           std::ranges::find(kLabels, lowerCase(cell)) != kLabels.end();
}

/// Reads one record at a time.
class RowParser {
public:
    RowParser(const TableLayout& layout, ParsedRows& rows)
        : layout_(layout),
          rows_(rows),
          count_(valueCount(layout.kind)),
          last_wanted_(layout.lastWantedCell()),
          separator_(layout.separator.value_or(kBlanks)) {}

    /// Takes the first record of `text`, and returns its size. A bad one sets the rows' fault.
    std::size_t parse(std::string_view text) {
        const std::string_view line = firstLine(text);
        if (!layout_.separator && line.size() <= kMaxRecordSize && readPlainRow(line)) {
            ++rows_.line_count;
            return line.size();
        }

        const bool is_comment = startsWithComment(line);
        if (is_comment || !layout_.separator) {
            text = line;
        }
        record_.split(is_comment ? "" : text, separator_, layout_.separator ? last_wanted_ : 0);
        const std::size_t size = std::max(line.size(), record_.text.size());

        if (line.size() > kMaxRecordSize) {
            rows_.fault =
                fmt::format("the line is longer than {} MiB, the limit", kMaxRecordSize >> 20);
        } else if (layout_.separator && (record_.has_stray_quote || size > kMaxRecordSize)) {
            rows_.fault = "a quote is opened, and not closed at the end of a cell";
        } else if (!is_comment) {
            readRow(line);
        }
        rows_.line_count += rows_.fault ? 0 : record_.line_count;
        return size;
    }

private:
    /// False leaves the line to readRow, which knows every form and can say what is wrong.
    bool readPlainRow(std::string_view line) {
        std::array<double, kMaxRowValues> numbers{};
        DecimalMarks marks = rows_.marks;
        if (!readPlainLine(line, separator_, {numbers.data(), count_}, marks)) {
            return false;
        }
        for (std::size_t value = 0; value < count_; ++value) {
            values_[value] = numbers[layout_.cells[value]];
        }
        if (marks.areAmbiguous() || firstBadValue() < count_ || hasZeroDirection()) {
            return false;
        }
        keepRow(marks);
        return true;
    }

    void readRow(std::string_view line) {
        DecimalMarks marks;
        bool is_read = readCells(marks);
        if (!is_read && (holdsNothing(line) || trimmed(record_.text) == trimmed(layout_.header))) {
            return;
        }
        if (!is_read && !layout_.separator) {
            // The likeliest separator comes last, so that a fault is described by it.
            for (const char separator : {';', ',', kBlanks, guessSeparator(trimmed(line))}) {
                splitAfresh(trimmed(line), separator);
                is_read = readCells(marks);
                if (is_read) {
                    break;
                }
            }
        }

        rows_.fault = is_read ? findFaultInValues(marks) : describeUnreadRow();
        if (!rows_.fault) {
            keepRow(marks);
        }
    }

    void keepRow(const DecimalMarks& marks) {
        rows_.marks = marks;
        rows_.values.insert(rows_.values.end(), values_.begin(), values_.begin() + count_);
    }

    /// For a line whose separator is not that of the line before.
    void splitAfresh(std::string_view line, char separator) {
        separator_ = separator;
        record_.split(line, separator_, 0);

        // Two vectors as the command line spells them: 0,3,0 0,-1,0.
        const std::vector<std::string_view> groups = record_.cells;
        const auto is_vector = [](auto group) { return std::ranges::count(group, ',') == 2; };
        if (groups.size() == 2 && std::ranges::all_of(groups, is_vector)) {
            Record direction;
            direction.split(groups[1], ',', 0);
            record_.split(groups[0], ',', 0);
            record_.cells.insert(record_.cells.end(), direction.cells.begin(),
                                 direction.cells.end());
        }
    }

    Cells cells() const {
        return layout_.separator ? Cells(record_.cells) : withoutEmptyMargins(record_.cells);
    }

    /// Surplus cells are harmless if they are empty, or the rest of a note in the last column.
    /// Otherwise a separator within some cell has pushed the numbers out of their columns.
    bool hasRightWidth(Cells row) const {
        if (!layout_.separator) {
            return row.size() == count_;
        }
        if (row.size() <= layout_.width) {
            return row.size() > last_wanted_ && row.size() >= layout_.least_width;
        }
        if (last_wanted_ + 1 == layout_.width) {
            return withoutEmptyMargins(row.subspan(layout_.width)).empty();
        }
        return !parseNumber(row[layout_.width - 1], DecimalMark::PointOrComma);
    }

    bool readCells(DecimalMarks& marks) {
        marks = rows_.marks;
        const Cells row = cells();
        if (!hasRightWidth(row)) {
            return false;
        }
        for (std::size_t value = 0; value < count_; ++value) {
            const std::optional<double> number =
                readCellNumber(row[layout_.cells[value]], separator_, marks);
            if (!number) {
                bad_value_ = value;
                return false;
            }
            values_[value] = *number;
        }
        return true;
    }

    std::string describeUnreadRow() const {
        const Cells row = cells();
        if (hasRightWidth(row)) {
            return fmt::format("{} {}", valueName(layout_.kind, bad_value_),
                               describeBadCell(row[layout_.cells[bad_value_]]));
        }

        const bool is_long = row.size() > std::max(layout_.width, count_);
        const std::string found = fmt::format("found {} in {}", row.size(), quote(record_.text));
        if (!layout_.header.empty()) {
            return fmt::format("expected {} cells, as in the header, but {}{}", layout_.width,
                               found,
                               is_long ? "; a cell that holds the separator needs quotes" : "");
        }
        return fmt::format("expected {} numbers ({}), but {}{}", count_, valueNames(layout_.kind),
                           found, is_long ? "; further columns need a header that names them" : "");
    }

    /// `count_` if there is none.
    std::size_t firstBadValue() const {
        const auto limit = [](std::size_t value) {
            return value < 3 ? kMaxCoordinate : std::numeric_limits<double>::max();
        };
        std::size_t value = 0;
        while (value < count_ && std::abs(values_[value]) <= limit(value)) {
            ++value;
        }
        return value;
    }

    bool hasZeroDirection() const {
        return layout_.kind == TableKind::Rays && values_[3] == 0 && values_[4] == 0 &&
               values_[5] == 0;
    }

    std::optional<std::string> findFaultInValues(const DecimalMarks& marks) const {
        if (layout_.separator && isTotalsLabel(record_.cells.front())) {
            return fmt::format("{} looks like a row of totals, not a {}; remove or rename it",
                               quote(record_.cells.front()), rowNoun(layout_.kind));
        }
        if (marks.areAmbiguous()) {
            return "the file has both decimal points and decimal commas by this line, so a number "
                   "like 1,500 or 1.500 may mean 1500; use one decimal mark and no thousands "
                   "separator";
        }
        if (const std::size_t value = firstBadValue(); value < count_) {
            return fmt::format("{} is {}, but must be finite{}", valueName(layout_.kind, value),
                               quote(cells()[layout_.cells[value]]),
                               value < 3 ? " and at most 1e50 in size" : "");
        }
        if (hasZeroDirection()) {
            return "the direction is zero";
        }
        return std::nullopt;
    }

    const TableLayout& layout_;
    ParsedRows& rows_;
    std::size_t count_;
    std::size_t last_wanted_;
    char separator_;

    Record record_;
    std::array<double, kMaxRowValues> values_{};
    std::size_t bad_value_ = 0;
};

}  // namespace

void parseRows(std::string_view text, const TableLayout& layout, const DecimalMarks& marks,
               ParsedRows& rows) {
    rows.values.clear();
    rows.line_count = 0;
    rows.marks = marks;
    rows.fault.reset();

    RowParser parser(layout, rows);
    while (!text.empty() && !rows.fault) {
        text.remove_prefix(std::min(parser.parse(text) + 1, text.size()));
    }
}

char guessSeparator(std::string_view line) {
    Record record;
    record.split(line, ';', 0);
    if (record.cells.size() > 1) {
        return ';';
    }

    // Commas separate, unless the blanks do: then every comma stands within a word.
    record.split(line, kBlanks, 0);
    const auto has_loose_comma = [](auto word) {
        return word.starts_with(',') || word.ends_with(',');
    };
    if (record.cells.size() == 1 || std::ranges::any_of(record.cells, has_loose_comma)) {
        return ',';
    }

    // Or a cell has a blank in it, as in 0,3 m,0: a word with two commas is no number.
    const bool is_two_vectors = record.cells.size() == 2 && std::ranges::count(line, ',') == 4;
    const auto has_commas = [](auto word) { return std::ranges::count(word, ',') > 1; };
    return !is_two_vectors && line.find('\t') == std::string_view::npos &&
                   std::ranges::any_of(record.cells, has_commas)
               ? ','
               : kBlanks;
}

}  // namespace kouten::cli
