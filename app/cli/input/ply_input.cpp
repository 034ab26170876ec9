#include "app/cli/input/binary_reader.h"
namespace kouten::cli {
std::unique_ptr<TableReader> openPly(InputFile& input, TableKind /*kind*/) { throw Error(input.name(), "this is a PLY file; save it as CSV"); }
}
