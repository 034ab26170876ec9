#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "app/cli/input/table_layout.h"

namespace kouten::cli {

/// As in "0,1,2": the header that pandas writes for columns without names, but also a valid row.
bool isRowOfColumnNumbers(std::string_view line, TableKind kind);

/// Works out a table's layout from the lines above its first row: titles, comments and a header.
class Preamble {
public:
    Preamble(std::string file, TableKind kind);

    /// Looks at the first line of `text`. Returns how many bytes to pass over before the next look,
    /// or 0 if this line is the first row. Throws Error if the table cannot be read.
    std::size_t look(std::string_view text);

    /// Takes the text from the first row on, if there is any. Throws Error if there was no table.
    TableLayout finish(std::string_view rows) const;

    /// The lines passed over.
    std::size_t lineCount() const { return line_count_; }

private:
    bool isFirstRow(std::string_view line);
    void noteTitle(std::string_view line, const std::string& header_flaw);
    void refuseTitle() const;

    std::string file_;
    TableKind kind_;
    std::size_t line_count_ = 0;

    std::optional<TableLayout> header_;

    /// As NumPy writes it. It counts only if there is no other, and the first row fits it.
    std::optional<TableLayout> commented_header_;

    /// A line of text is a title only if a header follows. Otherwise it is this error.
    std::size_t title_count_ = 0;
    std::size_t title_line_ = 0;
    std::string title_fault_;
    bool title_is_flawed_header_ = false;
};

}  // namespace kouten::cli
