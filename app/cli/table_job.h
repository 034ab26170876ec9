#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>

#include "app/cli/console.h"
#include "app/cli/input/columns.h"
#include "app/cli/input/input_file.h"
#include "app/cli/output/row_output.h"

namespace kouten::cli {

/// Answers every row of a ray or point file.
struct TableJob {
    const Console& console;
    InputFile& input;
    TableKind kind;
    RowOutput& output;

    /// Writes the results for some rows, given the index of the first. Several threads call it at
    /// once.
    std::function<void(std::uint64_t first, std::span<const Row> rows, RowWriter& results)> answer;

    /// The most rows for one call. Memory is bounded only between calls.
    std::size_t batch_size = std::numeric_limits<std::size_t>::max();
};

/// Streams the file through in bounded memory. The output is in order, the same for any number of
/// threads, and up to date whenever the input has to be waited for. A bad row throws Error once the
/// results before it are written.
void runTableJob(const TableJob& job);

}  // namespace kouten::cli
