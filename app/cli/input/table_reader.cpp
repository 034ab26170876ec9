#include "app/cli/input/table_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/input/preamble.h"
#include "app/cli/input/record.h"

namespace kouten::cli {

TableReader::TableReader(std::string name, TableKind kind, Source source)
    : name_(std::move(name)), source_(std::move(source)), layout_{.kind = kind} {
    readPreamble();
}

std::optional<std::string> TableReader::warning() const {
    if (isAtEnd()) {
        return fmt::format("{}: there are no {}s below the header", name_, rowNoun(layout_.kind));
    }
    if (layout_.header.empty() && isRowOfColumnNumbers(firstLine(pending_), layout_.kind)) {
        return fmt::format(
            "{}:{}: this is read as a {}, but may be a header that numbers the columns; if so, "
            "name them {}",
            name_, line_count_ + 1, rowNoun(layout_.kind), valueNames(layout_.kind));
    }
    return std::nullopt;
}

void TableReader::readMore() {
    const std::string_view bytes = source_();
    has_ended_ = bytes.empty();
    decoder_.decode(bytes, pending_);
}

void TableReader::readPreamble() {
    Preamble preamble(name_, layout_.kind);
    std::size_t start = 0;
    for (;;) {
        const std::string_view rest = std::string_view(pending_).substr(start);
        if (!has_ended_ && rest.size() <= kMaxRecordSize && !startsWithWholeRecord(rest)) {
            pending_.erase(0, std::exchange(start, 0));
            readMore();
            continue;
        }
        const std::size_t passed = rest.empty() ? 0 : preamble.look(rest);
        if (passed == 0) {
            break;
        }
        start = std::min(start + passed, pending_.size());
    }

    pending_.erase(0, start);
    layout_ = preamble.finish(pending_);
    line_count_ = preamble.lineCount();
}

std::size_t TableReader::wholeRecordsSize() const {
    const std::string_view lines = std::string_view(pending_).substr(0, pending_.rfind('\n') + 1);
    if (!layout_.separator) {
        return lines.size();
    }

    // Only a line with a quote can run on into the next.
    Record record;
    std::size_t start = 0;
    for (std::size_t quote_at = 0; (quote_at = lines.find('"', start)) != std::string_view::npos;) {
        start = lines.rfind('\n', quote_at) + 1;
        const std::string_view rest = lines.substr(start);
        record.split(rest, *layout_.separator, layout_.lastWantedCell());
        const std::size_t size = (startsWithComment(rest) ? firstLine(rest) : record.text).size();
        if (size == rest.size()) {
            return start;
        }
        start += size + 1;
    }
    return lines.size();
}

void TableReader::cut(TableBlock& block) {
    if (needsInput()) {
        readMore();
    }
    is_first_cut_ = false;

    std::size_t size = has_ended_ ? pending_.size() : wholeRecordsSize();
    if (pending_.size() - size > kMaxRecordSize) {
        // The parser refuses the overlong record, and knows its line.
        size = pending_.size();
        has_ended_ = true;
    }
    block.text.assign(pending_, 0, size);
    pending_.erase(0, size);
}

void TableReader::parse(TableBlock& block) const {
    parseRows(block.text, layout_, {}, block.rows);
}

void TableReader::accept(TableBlock& block) {
    if (has_fault_) {
        block.rows = {};
        return;
    }

    DecimalMarks marks = marks_;
    marks.add(block.rows.marks);
    if (marks.areAmbiguous() || block.rows.fault) {
        // The first fault may be one that only the marks of earlier blocks reveal.
        parseRows(block.text, layout_, marks_, block.rows);
    }
    marks_ = marks;
    line_count_ += block.rows.line_count;
    has_fault_ = block.rows.fault.has_value();
}

void TableReader::checkFault(const TableBlock& block) const {
    if (block.rows.fault) {
        throw Error(name_, line_count_ + 1, *block.rows.fault);
    }
}

}  // namespace kouten::cli
