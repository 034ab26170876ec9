#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/input/table_reader.h"

namespace kouten::cli {

/// A number in a binary record.
struct BinaryField {
    /// In NumPy's letters: f, i or u for a number.
    char type = 'f';
    std::size_t size = 0;
    bool is_big_endian = false;

    /// Where it is in the record. It may be one of a vector, which takes `stride` bytes from
    /// `start`.
    std::size_t offset = 0;
    std::size_t start = 0;
    std::size_t stride = 0;
};

struct BinaryLayout {
    std::uint64_t row_count = 0;
    std::size_t row_size = 0;

    /// Whether all of the first field comes first, then all of the second, and so on.
    bool is_column_major = false;

    std::vector<std::string> names;
    std::vector<BinaryField> fields;

    /// Adds `count` numbers to the end of the record. Three are a vector: NAME_x, NAME_y, NAME_z.
    /// False if the record grows past the limit.
    bool add(const std::string& name, BinaryField field, std::uint64_t count);
};

/// Reads the records that come next in the input, or those of `data` if that is given.
/// Throws Error if they do not have the columns, or the file is too short for them.
std::unique_ptr<TableReader> openBinary(InputFile& input, TableKind kind, BinaryLayout layout,
                                        std::optional<std::string> data = std::nullopt);

// Each reads the header of its format.
std::unique_ptr<TableReader> openNpy(InputFile& input, TableKind kind);
std::unique_ptr<TableReader> openPcd(InputFile& input, TableKind kind);
std::unique_ptr<TableReader> openPly(InputFile& input, TableKind kind);

}  // namespace kouten::cli
