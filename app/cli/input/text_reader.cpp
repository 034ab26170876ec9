#include "app/cli/input/text_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/input/record.h"
#include "app/cli/input/text_header.h"

namespace kouten::cli {

TextReader::TextReader(InputFile& input, TableKind kind) : input_(input) {
    TextHeader header(input.name(), kind);
    for (std::size_t start = 0, passed = 0;; start += passed) {
        while (!has_ended_ && !startsWithWholeRecord(std::string_view(text_).substr(start))) {
            text_.erase(0, std::exchange(start, 0));
            decodeMore();
        }
        passed = header.passOver(std::string_view(text_).substr(start));
        if (passed == 0) {
            text_.erase(0, start);
            break;
        }
    }
    layout_ = header.finish(text_);
    line_count_ = header.lineCount();
}

TextReader::TextReader(InputFile& input, TextLayout layout, std::size_t line_count, std::uint64_t row_count)
    : input_(input), layout_(std::move(layout)), line_count_(line_count), stated_rows_(row_count) {}

void TextReader::decodeMore() {
    const std::size_t start = text_.size();
    has_ended_ = !input_.fill(1);
    decoder_.decode(input_.buffered(), text_);
    input_.consume(input_.buffered().size());
    if (has_ended_) {
        decoder_.finish(text_);
    }

    if (follows_carriage_return_ || text_.find('\r', start) != std::string::npos) {
        char* end = text_.data() + start;
        bool follows = follows_carriage_return_;
        for (const char c : std::string_view(text_).substr(start)) {
            *end = c == '\r' ? '\n' : c;
            end += c == '\n' && follows ? 0 : 1;
            follows = c == '\r';
        }
        text_.resize(static_cast<std::size_t>(end - text_.data()));
        follows_carriage_return_ = follows;
    }
}

std::size_t TextReader::wholeRecordsSize() const {
    const std::string_view lines = std::string_view(text_).substr(0, text_.rfind('\n') + 1);

    // Only a line with a quote can run on into the next.
    Record record;
    for (std::size_t at = lines.find('"'); layout_.separator && at != std::string_view::npos;) {
        const std::size_t start = lines.rfind('\n', at) + 1;
        const std::string_view rest = lines.substr(start);
        record.split(isComment(firstLine(rest)) ? firstLine(rest) : rest, *layout_.separator, layout_.lastColumn());
        if (record.text.size() == rest.size()) {
            return start;
        }
        at = lines.find('"', start + record.text.size());
    }
    return lines.size();
}

void TextReader::read(TableBlock& block) {
    // The rows that came with the header are answered before any more are waited for.
    if (!has_ended_ && !std::exchange(is_first_block_, false)) {
        decodeMore();
    }
    std::size_t size = has_ended_ ? text_.size() : wholeRecordsSize();
    if (text_.size() - size > kMaxRecordSize) {
        // The parser refuses the overlong record, and knows its line.
        size = text_.size();
        has_ended_ = true;
    }
    block.text.assign(text_, 0, size);
    block.is_last = has_ended_;
    text_.erase(0, size);
}

void TextReader::parse(TableBlock& block) const {
    parseRows(layout_, 0, block);
}

void TextReader::finish(TableBlock& block) {
    if (block.fault || areAmbiguous(decimal_marks_ | block.decimal_marks)) {
        // The first fault may be one that only the marks of earlier blocks reveal.
        parseRows(layout_, decimal_marks_, block);
    }
    decimal_marks_ |= block.decimal_marks;
    line_count_ += block.line_count;
    row_count_ += block.rows.size();

    if (block.fault) {
        block.fault = Error(input_.name(), line_count_ + 1, *block.fault).what();
    } else if (block.is_last && stated_rows_.value_or(row_count_) != row_count_) {
        block.fault = Error(input_.name(), fmt::format("the header states {} points, but there are {}", *stated_rows_, row_count_)).what();
    }
}

}  // namespace kouten::cli
