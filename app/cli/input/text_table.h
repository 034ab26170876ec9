#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/input/table_reader.h"
#include "app/cli/input/text_lines.h"

namespace kouten::cli {

inline constexpr char kAnySeparator = '\0';

/// Where the numbers stand in each row of a text file.
struct TextLayout {
    TableKind kind = TableKind::Points;
    std::vector<Column> columns = plainColumns(kind);

    /// Any, if the rows hold only the numbers: such a row can be read in at most one way.
    char separator = kAnySeparator;

    std::string header;

    /// How many cells the header has.
    std::size_t width = valueCount(kind);

    /// A row may leave out notes at its end, but not numbers: if it has fewer cells than this, the
    /// one that is missing may be any, and the rest out of their columns.
    std::size_t least_width = 0;

    /// Whether a point without coordinates is a missing one, rather than an error.
    bool has_missing_points = false;

    /// Only a .pcd states it.
    std::optional<std::uint64_t> row_count;

    std::size_t lastColumn() const {
        return std::ranges::max_element(columns, {}, &Column::index)->index;
    }
};

/// Reads up to the first row. Throws Error if there is no table.
TextLayout readTextLayout(TextLines& lines, TableKind kind);

/// Without a layout, it reads the header first.
std::unique_ptr<TableReader> openText(InputFile& input, TableKind kind,
                                      const std::optional<TextLayout>& layout = {});

/// Whether a file has both decimal marks, and a number such as 1,500 that has two readings then.
bool areAmbiguous(unsigned decimal_marks);

/// Parses the block's text, up to the first bad row. The line count leaves that row out, and the
/// fault does not name its line. `decimal_marks` are those known of the text before.
void parseRows(const TextLayout& layout, unsigned decimal_marks, TableBlock& block);

}  // namespace kouten::cli
