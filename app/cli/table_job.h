#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "app/cli/console.h"
#include "app/cli/input/input_file.h"
#include "app/cli/input/table_layout.h"
#include "app/cli/output/output_file.h"
#include "app/cli/output/row_writer.h"

namespace kouten::cli {

/// Answers every row of a ray or point file.
struct TableJob {
    const Console& console;
    InputFile& input;
    TableKind kind;
    OutputFile& output;
    const RowFormat& format;

    /// 0 for all.
    int threads;

    /// Writes the answers to a block of rows, given the index of the first and their numbers one
    /// row after another. Several threads call it at once.
    std::function<void(std::uint64_t first, std::span<const double> values, RowWriter& rows)>
        answer;
};

/// Streams the file through in constant memory. The output is in order, the same for any number of
/// threads, and up to date whenever the input has to be waited for. A bad row throws Error once the
/// answers before it are written.
void runTableJob(const TableJob& job);

}  // namespace kouten::cli
