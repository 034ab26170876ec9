#pragma once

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

/// Reads a file named "t" that arrives `chunk_size` bytes at a time.
inline TableContents readTable(std::string_view bytes, cli::TableKind kind,
                               std::size_t chunk_size) {
    TableContents contents;
    try {
        cli::TableReader reader("t", kind, [&] {
            const std::string_view chunk = bytes.substr(0, chunk_size);
            bytes.remove_prefix(chunk.size());
            return chunk;
        });
        for (cli::TableBlock block; !reader.isAtEnd();) {
            reader.cut(block);
            reader.parse(block);
            reader.accept(block);
            contents.values.insert(contents.values.end(), block.rows.values.begin(),
                                   block.rows.values.end());
            reader.checkFault(block);
        }
    } catch (const Error& error) {
        contents.error = error.what();
    }
    return contents;
}

}  // namespace kouten::test
