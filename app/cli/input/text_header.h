#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kouten/core/error.h>

#include "app/cli/input/text_rows.h"

namespace kouten::cli {

/// Whether the first line has ended, and so has any quoted cell in it, whatever the separator; or
/// it is past the limit.
bool startsWithWholeRecord(std::string_view text);

/// Works out a table's layout from the lines above its first row: titles, comments and a header.
class TextHeader {
public:
    TextHeader(std::string file, TableKind kind) : file_(std::move(file)), kind_(kind) {}

    /// The size of the first record of `text`, or 0 if that is the first row or the end.
    std::size_t passOver(std::string_view text);

    /// Takes the text from the first row on. Throws Error if there is no table.
    TextLayout finish(std::string_view rows) const;

    std::size_t lineCount() const { return line_count_; }

private:
    bool isFirstRow(std::string_view line);
    void noteTitle(std::string_view line, const std::string& header_flaw);

    std::string file_;
    TableKind kind_;
    std::size_t line_count_ = 0;
    std::optional<TextLayout> header_;

    /// As NumPy writes it. It counts only if there is no other, and the first row fits it.
    std::optional<TextLayout> commented_header_;

    /// A line of text is a title only if a header follows. Otherwise it is this error.
    std::optional<Error> title_error_;
    std::size_t title_count_ = 0;
};

}  // namespace kouten::cli
