#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/input/cell_number.h"
#include "app/cli/input/table_layout.h"

namespace kouten::cli {

/// The rows of a block of text, up to the first bad one.
struct ParsedRows {
    /// The numbers of each row in turn. They make valid rays, or valid points.
    std::vector<double> values;

    /// The lines read, without the bad one.
    std::size_t line_count = 0;

    DecimalMarks marks;

    /// What is wrong with the line after `line_count`.
    std::optional<std::string> fault;
};

/// Parses whole records. `marks` are those of the text before them, as far as they are known.
void parseRows(std::string_view text, const TableLayout& layout, const DecimalMarks& marks,
               ParsedRows& rows);

/// The separator that a line of nothing but numbers seems to have.
char guessSeparator(std::string_view line);

}  // namespace kouten::cli
