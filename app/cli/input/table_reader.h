#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/input/columns.h"
#include "app/cli/input/input_file.h"

namespace kouten::cli {

/// The longest row of a ray or point file, and the longest header, in bytes.
inline constexpr std::size_t kMaxRecordSize = std::size_t{1} << 20;

/// A piece of a ray or point file.
struct TableBlock {
    std::vector<Row> rows;

    /// The numbers of the other columns, row by row, if they are kept. NaN stands for none.
    std::vector<double> others;

    /// The error that follows these rows. Later blocks then mean nothing.
    std::optional<std::string> fault;

    bool is_last = false;

    // Only for text, on its way to rows.
    std::string text;
    std::size_t line_count = 0;
    unsigned decimal_marks = 0;
};

/// Streams a ray or point file. Each block goes through read, parse and finish. The first and the
/// last take the blocks in order; parse takes any, on any thread. Rows and errors do not depend on
/// how the bytes arrive.
class TableReader {
public:
    virtual ~TableReader() = default;

    /// Has each block hold the columns that are no part of a row too, and returns their names.
    /// Call it before the first block is read.
    virtual std::vector<std::string> keepOtherColumns() = 0;

    /// Takes the rows that have arrived, and waits only if none has.
    virtual void read(TableBlock& block) = 0;

    virtual void parse(TableBlock& /*block*/) const {}

    virtual void finish(TableBlock& /*block*/) {}
};

/// Tells the format by the file's first bytes, and reads its header. Throws Error if it is no such
/// table. The file must outlive the reader.
std::unique_ptr<TableReader> openTableReader(InputFile& input, TableKind kind);

}  // namespace kouten::cli
