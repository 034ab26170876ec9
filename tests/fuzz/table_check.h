#pragma once

#include <cstddef>
#include <cstdlib>
#include <span>
#include <string_view>

#include <kouten/core/geometry.h>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"
#include "tests/cli/read_table.h"

namespace kouten::test {

inline bool areValidRows(std::span<const double> values, cli::TableKind kind) {
    const std::size_t count = cli::valueCount(kind);
    for (; values.size() >= count; values = values.subspan(count)) {
        const Vec3 first(values[0], values[1], values[2]);
        const Vec3 last(values[count - 3], values[count - 2], values[count - 1]);
        const bool is_valid = kind == cli::TableKind::Rays
                                  ? isValidPoint(first) && isFinite(last) && last != Vec3(0)
                                  : isValidPoint(first) || first == Vec3(kInfinity);
        if (!is_valid) {
            return false;
        }
    }
    return values.empty();
}

/// Any bytes must give valid rays or points, perhaps followed by a one-line Error, and the same
/// ones however the bytes are cut into chunks. Aborts otherwise.
inline void checkTable(std::string_view bytes) {
    for (const cli::TableKind kind : {cli::TableKind::Rays, cli::TableKind::Points}) {
        const TableContents whole = readTable(bytes, kind, bytes.size() + 1);
        if (!areValidRows(whole.values, kind) || printable(whole.error) != whole.error ||
            readTable(bytes, kind, 1 + bytes.size() % 23) != whole) {
            std::abort();
        }
    }
}

}  // namespace kouten::test
