#pragma once

#include <cstdint>

#include "app/cli/output/output_file.h"
#include "app/cli/output/row_writer.h"

namespace kouten::cli {

/// Writes rows below their header. A binary header states how many there are, so it is written
/// last; where the output cannot go back, as in a pipe, the rows wait in a temporary file.
class RowOutput {
public:
    /// Both must outlive it. Throws Error for binary rows and a terminal.
    RowOutput(OutputFile& output, const RowFormat& format);

    const OutputFile& file() const { return output_; }

    const RowFormat& format() const { return format_; }

    void write(const RowWriter& rows);
    void commit();

private:
    void start();

    OutputFile& output_;
    const RowFormat& format_;
    bool has_started_ = false;
    std::uint64_t size_ = 0;
    Descriptor spool_;
};

}  // namespace kouten::cli
