#include "app/cli/input/text_header.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// More than any export has, and few enough to give up soon on a file of something else.
constexpr std::size_t kMaxTitleLines = 1000;

/// In the order in which a header is tried.
constexpr std::string_view kSeparators = ";\t, ";

/// As in ",0,1,2", which pandas writes for columns without names.
std::string columnNumbers(TableKind kind, char separator) {
    std::string numbers;
    for (std::size_t column = 0; column < valueCount(kind); ++column) {
        numbers += fmt::format("{}{}", separator, column);
    }
    return numbers;
}

/// Reads the first record as a header. If it only comes close to being one, `flaw` says why.
std::optional<TextLayout> readTextHeader(std::string_view text, TableKind kind, std::string& flaw) {
    Record record;
    for (const char separator : kSeparators) {
        record.split(text, separator, valueCount(kind) - 1);
        const bool has_numbers = separator != kBlanks && record.text == columnNumbers(kind, separator);
        std::vector<std::string> names;
        for (const Cell& cell : record.cells) {
            if (has_numbers && !names.empty()) {
                names.emplace_back(valueName(kind, names.size() - 1));
            } else if (separator != kBlanks || cell.text.find_first_of("([") != 0) {
                // Between blanks, a unit in brackets looks like a cell of its own.
                names.emplace_back(cell.text);
            }
        }

        const NamedColumns found = findColumns(names, kind);
        if (found.flaw.empty() && !record.has_stray_quote) {
            // In our own results, a miss has no point.
            const bool is_ours = record.text.starts_with("ray,hit,") || record.text.starts_with("query,distance,");
            return TextLayout{.kind = kind,
                              .columns = found.columns,
                              .separator = names.size() > valueCount(kind) ? std::optional(separator) : std::nullopt,
                              .header = std::string(record.text),
                              .width = names.size(),
                              .has_missing_points = is_ours && kind == TableKind::Points};
        }
        flaw = flaw.empty() && found.columns.size() >= 2 ? found.flaw : flaw;
    }
    return std::nullopt;
}

/// What a comment says, without its # marks or a label such as "Columns:".
std::string_view namesInComment(std::string_view line) {
    // Not past a separator: the # may also be the name of a column of row numbers.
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
    constexpr std::array<std::string_view, 8> kUnits{"", "m", "mm", "cm", "km", "in", "ft", "µm"};
    bool has_any = line.find("--") != std::string_view::npos || line.find("==") != std::string_view::npos;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(",;\t \"()[]-=+|"));
        if (std::ranges::find(kUnits, word) == kUnits.end()) {
            return false;
        }
        has_any = has_any || !word.empty();
        line.remove_prefix(std::min(word.size() + 1, line.size()));
    }
    return has_any;
}

std::optional<std::string> faultOfLine(std::string_view line, const TextLayout& layout) {
    TableBlock block{.text = std::string(line)};
    parseRows(layout, 0, block);
    return block.fault;
}

}  // namespace

bool startsWithWholeRecord(std::string_view text) {
    Record record;
    return text.size() > kMaxRecordSize || std::ranges::all_of(kSeparators, [&](char separator) {
        record.split(isComment(firstLine(text)) ? firstLine(text) : text, separator);
        return record.text.size() < text.size();
    });
}

std::size_t TextHeader::passOver(std::string_view text) {
    std::string_view record = firstLine(text);
    if (text.empty() || record.size() > kMaxRecordSize) {
        return 0;
    }

    std::string flaw;
    if (isComment(record)) {
        if (const auto& layout = header_ ? header_ : commented_header_; layout && faultOfLine(record, *layout)) {
            header_ = layout;
            return 0;
        }
        if (const auto layout = readTextHeader(namesInComment(record), kind_, flaw)) {
            commented_header_ = layout;
        }
    } else if (const auto layout = readTextHeader(text, kind_, flaw)) {
        header_ = layout;
        record = text.substr(0, layout->header.size());
    } else if (!holdsNothing(record) && !(header_ ? isUnitsOrRule(record) : record.starts_with("sep="))) {
        if (isFirstRow(record)) {
            return 0;
        }
        noteTitle(record, flaw);
    }
    line_count_ += 1 + static_cast<std::size_t>(std::ranges::count(record, '\n'));
    return std::min(record.size() + 1, text.size());
}

bool TextHeader::isFirstRow(std::string_view line) {
    Record record;
    if (!header_ && commented_header_ && !faultOfLine(line, *commented_header_)) {
        const std::optional<char> separator = commented_header_->separator;
        record.split(line, separator.value_or(kBlanks), commented_header_->lastColumn());
        if (!separator || record.cells.size() == commented_header_->width) {
            header_ = commented_header_;
        }
    }

    const char separator = line.find('\t') == std::string_view::npos ? record.splitNumbers(line) : '\t';
    if (!header_ && separator != kBlanks && separator + std::string(line) == columnNumbers(kind_, separator)) {
        throw Error(file_, line_count_ + 1,
                    fmt::format("{} may be a {}, or a header that numbers the columns; put the header {} above it or in its place",
                                quote(line), rowNoun(kind_), valueNames(kind_)));
    }
    record.splitNumbers(trimmed(line));
    const auto is_text = [](const Cell& cell) { return !cell.number && !cell.text.empty(); };
    return header_ || (record.numberCount() >= 2 && std::ranges::none_of(record.cells, is_text));
}

void TextHeader::noteTitle(std::string_view line, const std::string& header_flaw) {
    Record record;
    record.splitNumbers(line);
    if (!header_flaw.empty()) {
        title_error_.emplace(file_, line_count_ + 1, header_flaw);
    } else if (!title_error_ && line.find('\0') != std::string_view::npos) {
        title_error_.emplace(file_, "this is binary data, or UTF-16 without a byte order mark; save it as UTF-8 text");
    } else if (!title_error_ && 2 * record.numberCount() > record.cells.size()) {
        title_error_.emplace(file_, line_count_ + 1, faultOfLine(line, {.kind = kind_}).value_or(""));
    } else if (!title_error_) {
        title_error_.emplace(file_, line_count_ + 1,
                             fmt::format("{} is not a {}, and no header names the columns {}; a # would make it a comment",
                                         quote(line), rowNoun(kind_), valueNames(kind_)));
    }
    if (++title_count_ > kMaxTitleLines) {
        throw Error(*title_error_);
    }
}

TextLayout TextHeader::finish(std::string_view rows) const {
    if (!header_) {
        if (title_error_ || rows.empty()) {
            throw title_error_.value_or(Error(file_, fmt::format("there are no {}s in it", rowNoun(kind_))));
        }
        return {.kind = kind_};
    }

    // As far as numbers run on in the first row, every row must have them.
    TextLayout layout = *header_;
    Record record;
    record.split(rows, layout.separator.value_or(kBlanks), layout.lastColumn());
    layout.least_width = layout.lastColumn() + 1;
    while (layout.least_width < std::min(record.cells.size(), layout.width) && record.cells[layout.least_width].number) {
        ++layout.least_width;
    }
    return layout;
}

}  // namespace kouten::cli
