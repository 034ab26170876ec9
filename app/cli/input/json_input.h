#pragma once

#include <memory>
#include <string_view>

#include "app/cli/input/table_reader.h"

namespace kouten::cli {

/// Reads JSON Lines: an object on each line, whose members are named as a header's columns are. An
/// array of three is a vector, as in `"point": [1, 2, 3]`.
std::unique_ptr<TableReader> openJson(InputFile& input, TableKind kind);

/// Whether text starts as the JSON rows of `cast` and `nearest` do.
bool startsAsOurJsonRow(std::string_view text);

}  // namespace kouten::cli
