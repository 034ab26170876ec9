#pragma once

// Text tables of rays or points. Numbers, encodings and line endings are those of OBJ, and a ray
// may be two vectors: `0,3,0 0,-1,0`. A quoted cell may hold separators and line breaks. Rows of
// empty cells, a rule below the header, and the header again where files were joined are passed
// over. pandas' `,0,1,2` is a header. So is `# z y x` or `# Columns: z y x`, if there is no other
// and the first row fits it.
//
// What has two readings is refused: a first line of `0,1,2`, `#1,0,3,0` below `id,x,y,z`, `1,500`
// in a file that also has decimal points, and text above the first row that is no header.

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

    /// Of each column, if there is a header, and which of them go to a block's `others`.
    std::vector<std::string> names = {};
    std::vector<std::size_t> others = {};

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
