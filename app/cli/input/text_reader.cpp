#include <utility>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "app/cli/input/text_table.h"

namespace kouten::cli {
namespace {

class TextReader : public TableReader {
public:
    TextReader(InputFile& input, TableKind kind, const std::optional<TextLayout>& layout)
        : lines_(input), layout_(layout ? *layout : readTextLayout(lines_, kind)) {}

    std::vector<std::string> keepOtherColumns() override {
        layout_.others = otherColumns(layout_.names, layout_.columns);
        return namesAt(layout_.names, layout_.others);
    }

    void read(TableBlock& block) override {
        // The rows that came with the header are answered before any more are waited for.
        if (!std::exchange(is_first_block_, false)) {
            lines_.readMore();
        }

        // An overlong record goes to the parser, which knows its line.
        const std::string_view text = lines_.text();
        const std::size_t size = wholeRecordsSize(text);
        block.is_last = lines_.hasEnded() || text.size() - size > kMaxRecordSize;
        block.text = block.is_last ? text : text.substr(0, size);
        lines_.skipBytes(block.text.size());
    }

    void parse(TableBlock& block) const override { parseRows(layout_, 0, block); }

    void finish(TableBlock& block) override {
        if (block.fault || areAmbiguous(decimal_marks_ | block.decimal_marks)) {
            // The first fault may be one that only the marks of earlier blocks reveal.
            parseRows(layout_, decimal_marks_, block);
        }
        decimal_marks_ |= block.decimal_marks;
        lines_.countLines(block.line_count);
        row_count_ += block.rows.size();

        if (!block.fault && block.is_last && layout_.row_count.value_or(row_count_) != row_count_) {
            block.fault = fmt::format("the file ends after {} points, but its header states {}",
                                      row_count_, layout_.row_count.value_or(0));
        }
        if (block.fault) {
            block.fault = lines_.error(*block.fault).what();
        }
    }

private:
    std::size_t wholeRecordsSize(std::string_view text) const {
        // Only a line with a quote can run on into the next.
        text = text.substr(0, text.rfind('\n') + 1);
        for (std::size_t at = text.find('"');
             layout_.separator != kAnySeparator && at != std::string_view::npos;) {
            const std::size_t start = text.rfind('\n', at) + 1;
            const std::size_t end =
                start + recordSize(text.substr(start), layout_.separator, layout_.lastColumn());
            if (end == text.size()) {
                return start;
            }
            at = text.find('"', end);
        }
        return text.size();
    }

    TextLines lines_;
    TextLayout layout_;
    bool is_first_block_ = true;
    unsigned decimal_marks_ = 0;
    std::uint64_t row_count_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> openText(InputFile& input, TableKind kind,
                                      const std::optional<TextLayout>& layout) {
    return std::make_unique<TextReader>(input, kind, layout);
}

}  // namespace kouten::cli
