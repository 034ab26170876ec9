#pragma once

// The cells of a line of text, as spreadsheets and scripts write them.

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace kouten::cli {

/// As a separator, this stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// In the order in which a header is tried.
inline constexpr std::string_view kSeparators = ";\t, ";

struct Cell {
    /// Without its quotes and the blanks round it.
    std::string_view text;

    std::optional<double> number;

    /// Whether it is a number as C spells it, and so has no comma.
    bool is_plain = false;
};

/// One row of a table: a line, or several if a quoted cell has line breaks.
struct Record {
    std::vector<Cell> cells;

    /// All of it, without the last line end.
    std::string_view text;

    std::size_t line_count = 1;

    /// Whether a quote runs to the end of the text, or into the middle of a cell on a later line.
    bool has_stray_quote = false;

    /// Splits the first record of `rest`. From cell `comments_from` on, a # after a blank starts a
    /// comment; before it, "Ray #3" is a name.
    void split(std::string_view rest, char separator, std::size_t comments_from = 0);

    /// Splits a line at the separator that gives the most numbers, and returns that.
    char splitNumbers(std::string_view line);

    std::size_t numberCount() const;
};

/// That of the first record, which may be a comment.
std::size_t recordSize(std::string_view text, char separator, std::size_t comments_from);

inline std::string_view firstLine(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

/// Without the blanks round it, no-break spaces, byte order marks and end-of-file padding included.
std::string_view trimmed(std::string_view text);

/// Whether a line starts with a # comment. A spreadsheet's #N/A or #DIV/0! is a cell instead.
bool isComment(std::string_view line);

/// Whether a line is blank, a row of empty cells, or a comment that a spreadsheet has quoted.
bool holdsNothing(std::string_view line);

}  // namespace kouten::cli
