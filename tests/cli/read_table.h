#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/core/error.h>

#include "app/cli/input/table_reader.h"

namespace kouten::test {

struct TableContents {
    /// Those of the rows before the error, if there is one.
    std::vector<double> values;
    std::string error;

    bool operator==(const TableContents&) const = default;
};

/// Reads standard input that arrives `chunk_size` bytes at a time.
/// The values are the six or three of each row, with infinity for those of a missing point.
inline TableContents readTable(std::string_view bytes, cli::TableKind kind,
                               std::size_t chunk_size) {
    const Descriptor file(::memfd_create("table", MFD_CLOEXEC));
    writeAll(file.get(), bytes);
    ::lseek(file.get(), 0, SEEK_SET);

    TableContents contents;
    try {
        cli::InputFile input({.in = file.get()}, "-", chunk_size);
        const auto reader = cli::openTableReader(input, kind);
        for (cli::TableBlock block; !block.is_last;) {
            reader->read(block);
            reader->parse(block);
            reader->finish(block);
            for (const cli::Row& row : block.rows) {
                for (std::size_t i = 0; i < cli::valueCount(kind); ++i) {
                    contents.values.push_back(std::isnan(row[i]) ? INFINITY : row[i]);
                }
            }
            if (block.fault) {
                throw Error(*block.fault);
            }
        }
    } catch (const Error& error) {
        contents.error = error.what();
    }
    return contents;
}

}  // namespace kouten::test
