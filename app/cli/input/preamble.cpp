#include "app/cli/input/preamble.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/input/record.h"
#include "app/cli/input/row_parser.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// More than any export's preamble, and few enough to give up soon on a file of something else.
constexpr std::size_t kMaxTitleLines = 1000;

struct ForeignFormat {
    std::string_view start;
    std::string_view advice;
};

constexpr std::array<ForeignFormat, 8> kForeignFormats{{
    {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
    {"\x1F\x8B", "compressed; pipe it through zcat, and name - as the file"},
    {"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"},
    {"\x89PNG", "a picture, not a table"},
    {"PAR1", "a Parquet file; save it as CSV"},
    {"{\"", "JSON; save it as CSV"},
    {"<!DOCTYPE", "a web page, not a table"},
}};

struct CellCounts {
    std::size_t numbers = 0;
    std::size_t others = 0;
};

CellCounts countCells(std::string_view line) {
    Record record;
    record.split(line, guessSeparator(line), 0);
    CellCounts counts;
    for (const std::string_view cell : record.cells) {
        DecimalMarks ignored;
        if (readCellNumber(cell, kBlanks, ignored)) {
            ++counts.numbers;
        } else if (!cell.empty()) {
            ++counts.others;
        }
    }
    return counts;
}

/// As in "m, m, m, -, -, -" below a header.
bool isRowOfUnits(std::string_view line) {
    constexpr std::array<std::string_view, 7> kUnits{"m", "mm", "cm", "km", "in", "ft", "µm"};
    bool has_unit = false;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(",;\t \"()[]-"));
        if (!word.empty() && std::ranges::find(kUnits, word) == kUnits.end()) {
            return false;
        }
        has_unit = has_unit || !word.empty();
        line.remove_prefix(std::min(word.size() + 1, line.size()));
    }
    return has_unit;
}

/// As in "--- --- ---" below a header.
bool isRule(std::string_view line) {
    return line.find_first_not_of("-=+|,;\t ") == std::string_view::npos &&
           (line.find("--") != std::string_view::npos || line.find("==") != std::string_view::npos);
}

/// What a comment says, without further # marks or a label such as "Columns:".
std::string_view namesInComment(std::string_view line) {
    constexpr std::array<std::string_view, 6> kLabels{"columns", "cols",   "fields",
                                                      "format",  "header", "are"};

    // Not past a separator: the # may also be the name of a column of row numbers.
    line.remove_prefix(std::min(line.find_first_not_of('#', line.find('#')), line.size()));
    for (;;) {
        const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
        const std::size_t end = std::min(line.find_first_of(" :=", start), line.size());
        if (std::ranges::find(kLabels, lowerCase(line.substr(start, end - start))) ==
            kLabels.end()) {
            return line;
        }
        line.remove_prefix(std::min(line.find_first_not_of(" :=", end), line.size()));
    }
}

/// As in "sep=;", which tells Excel what the rows themselves show.
bool namesSeparator(std::string_view line) {
    return line.starts_with("sep=") && line.size() == std::string_view("sep=;").size();
}

/// How far numbers run on in the first row, past the last one that is wanted.
std::size_t widthOfNumbers(std::string_view text, const TableLayout& layout) {
    Record record;
    record.split(text, layout.separator.value_or(kBlanks), layout.lastWantedCell());
    std::size_t width = layout.lastWantedCell() + 1;
    while (width < std::min(record.cells.size(), layout.width) &&
           parseNumber(record.cells[width], DecimalMark::PointOrComma)) {
        ++width;
    }
    return width;
}

ParsedRows parseLine(std::string_view line, const TableLayout& layout) {
    ParsedRows rows;
    parseRows(line, layout, {}, rows);
    return rows;
}

bool fitsExactly(std::string_view line, const TableLayout& layout) {
    Record record;
    record.split(line, layout.separator.value_or(kBlanks), layout.lastWantedCell());
    return !parseLine(line, layout).fault &&
           (!layout.separator || record.cells.size() == layout.width);
}

}  // namespace

bool isRowOfColumnNumbers(std::string_view line, TableKind kind) {
    for (const char separator : {',', ';', '\t'}) {
        std::string numbers;
        for (std::size_t column = 0; column < valueCount(kind); ++column) {
            numbers += fmt::format("{}{}", separator, column);
        }
        if (line == numbers || line == numbers.substr(1)) {
            return true;
        }
    }
    return false;
}

Preamble::Preamble(std::string file, TableKind kind) : file_(std::move(file)), kind_(kind) {}

std::size_t Preamble::look(std::string_view text) {
    const std::string_view line = firstLine(text);
    for (const ForeignFormat& format : kForeignFormats) {
        if (line_count_ == 0 && line.starts_with(format.start)) {
            throw Error(file_, fmt::format("this is {}", format.advice));
        }
    }
    if (line.size() > kMaxRecordSize) {
        return 0;
    }

    std::string_view passed = line;
    if (const bool is_comment = startsWithComment(line); is_comment || holdsNothing(line)) {
        const std::string_view names = is_comment ? namesInComment(line) : "";
        if (const HeaderReading reading = readHeader(names, kind_); reading.layout) {
            commented_header_ = reading.layout;
        }
    } else if (const HeaderReading reading = readHeader(text, kind_); reading.layout) {
        header_ = reading.layout;
        passed = text.substr(0, reading.layout->header.size());
    } else if (!(header_ ? isRowOfUnits(line) || isRule(line) : namesSeparator(line))) {
        if (isFirstRow(line)) {
            return 0;
        }
        noteTitle(line, reading.flaw);
    }
    line_count_ += 1 + static_cast<std::size_t>(std::ranges::count(passed, '\n'));
    return passed.size() + 1;
}

bool Preamble::isFirstRow(std::string_view line) {
    if (!header_ && commented_header_ && fitsExactly(line, *commented_header_)) {
        header_ = commented_header_;
    }
    const CellCounts counts = countCells(line);
    return header_ || (counts.numbers >= 2 && counts.others == 0) ||
           !parseLine(line, {.kind = kind_}).fault;
}

void Preamble::noteTitle(std::string_view line, const std::string& header_flaw) {
    const bool is_flawed_header = !header_flaw.empty();
    if (title_count_ == 0 || (is_flawed_header && !title_is_flawed_header_)) {
        title_line_ = line_count_ + 1;
        title_is_flawed_header_ = is_flawed_header;

        const CellCounts counts = countCells(line);
        if (is_flawed_header) {
            title_fault_ = fmt::format("{}; it needs {}", header_flaw, valueNames(kind_));
        } else if (counts.numbers > counts.others) {
            title_fault_ = parseLine(line, {.kind = kind_}).fault.value_or("");
        } else {
            title_fault_ = fmt::format(
                "{} is not a {}, and no header names the columns {}; a # would make it a comment",
                quote(line), rowNoun(kind_), valueNames(kind_));
        }
    }
    if (++title_count_ > kMaxTitleLines) {
        refuseTitle();
    }
}

void Preamble::refuseTitle() const {
    throw Error(file_, title_line_, title_fault_);
}

TableLayout Preamble::finish(std::string_view rows) const {
    if (header_) {
        TableLayout layout = *header_;
        layout.least_width = widthOfNumbers(rows, layout);
        return layout;
    }
    if (title_count_ > 0) {
        refuseTitle();
    }
    if (rows.empty()) {
        throw Error(file_, fmt::format("there are no {}s in it", rowNoun(kind_)));
    }
    return {.kind = kind_};
}

}  // namespace kouten::cli
