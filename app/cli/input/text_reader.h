#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "app/cli/input/table_reader.h"
#include "app/cli/input/text_rows.h"
#include "core/src/text/text.h"

namespace kouten::cli {

/// Reads rows of text, in any encoding and with any line ends.
class TextReader : public TableReader {
public:
    /// Reads up to the first row.
    TextReader(InputFile& input, TableKind kind);

    /// For rows below a header of another format, which has had its lines consumed.
    TextReader(InputFile& input, TextLayout layout, std::size_t line_count, std::uint64_t row_count);

    void read(TableBlock& block) override;
    void parse(TableBlock& block) const override;
    void finish(TableBlock& block) override;

private:
    void decodeMore();
    std::size_t wholeRecordsSize() const;

    InputFile& input_;
    TextLayout layout_;

    // The state of read. Lines in `text_` end in \n.
    TextDecoder decoder_;
    std::string text_;
    bool follows_carriage_return_ = false;
    bool is_first_block_ = true;
    bool has_ended_ = false;

    // The state of finish.
    std::size_t line_count_ = 0;
    unsigned decimal_marks_ = 0;
    std::uint64_t row_count_ = 0;
    std::optional<std::uint64_t> stated_rows_;
};

}  // namespace kouten::cli
