#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <kouten/collision/ray_columns.h>

namespace kouten::detail {

/// Throws Error unless each column is empty or has room for exactly this many rays.
void checkColumns(const HitColumns& columns, std::size_t ray_count);

/// Whether any column is wanted that only the nearest hit can fill.
bool needsNearestHit(const HitColumns& columns);

/// Writes these hits to the rows from `first_row` on.
void writeColumns(std::span<const std::optional<Hit>> hits, const HitColumns& columns,
                  std::size_t first_row);

}  // namespace kouten::detail
