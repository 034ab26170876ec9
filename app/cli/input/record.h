#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace kouten::cli {

/// The longest line of a ray or point file, with the further lines of its quoted cells.
inline constexpr std::size_t kMaxRecordSize = std::size_t{1} << 20;

/// As a separator, this stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// In the order in which a header is tried.
inline constexpr std::string_view kSeparators = ";\t, ";

/// One row of a table: a line, or several if a quoted cell has line breaks.
struct Record {
    /// Without their quotes and the blanks round them.
    std::vector<std::string_view> cells;

    /// All of it, without the last line end.
    std::string_view text;

    std::size_t line_count = 1;

    /// Whether a quote runs to the end of the text, or into the middle of a cell on a later line.
    bool has_stray_quote = false;

    /// Splits the first record of `rest`. From cell `comments_from` on, a # after a blank starts a
    /// comment; before it, "Ray #3" is a name.
    void split(std::string_view rest, char separator, std::size_t comments_from);
};

/// Up to the first line end.
std::string_view firstLine(std::string_view text);

/// Whether the first line has ended, and so has any quoted cell in it, whatever the separator.
bool startsWithWholeRecord(std::string_view text);

/// Without the blanks round it, no-break spaces, byte order marks and end-of-file padding included.
std::string_view trimmed(std::string_view text);

/// Whether the text starts with a # comment. A spreadsheet's #N/A or #DIV/0! is a cell instead.
bool startsWithComment(std::string_view text);

/// Whether a line is blank, a row of empty cells, or a comment that a spreadsheet has quoted.
bool holdsNothing(std::string_view line);

}  // namespace kouten::cli
