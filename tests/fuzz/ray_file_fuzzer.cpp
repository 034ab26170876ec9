// Any bytes must give valid rays or points, perhaps followed by a one-line Error, and the same ones
// however the bytes are cut into chunks.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>

#include <kouten/core/geometry.h>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"
#include "tests/cli/read_table.h"

namespace {

using namespace kouten;
using cli::TableKind;

bool areValid(std::span<const double> values, TableKind kind) {
    const std::size_t count = cli::valueCount(kind);
    for (; values.size() >= count; values = values.subspan(count)) {
        const Vec3 last(values[count - 3], values[count - 2], values[count - 1]);
        if (!isValidPoint({values[0], values[1], values[2]}) || !isFinite(last) ||
            (kind == TableKind::Rays && last == Vec3(0))) {
            return false;
        }
    }
    return values.empty();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    for (const TableKind kind : {TableKind::Rays, TableKind::Points}) {
        const test::TableContents whole = test::readTable(bytes, kind, size);
        if (!areValid(whole.values, kind) || printable(whole.error) != whole.error) {
            std::abort();
        }

        const std::size_t chunk_size = 1 + size % 23;
        if (test::readTable(bytes, kind, chunk_size) != whole) {
            std::abort();
        }
    }
    return 0;
}
