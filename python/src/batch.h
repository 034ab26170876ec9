#pragma once

#include <cstddef>
#include <functional>

#include <kouten/core/geometry.h>

namespace kouten::python {

/// Throws the Error of a row that is no valid point.
void checkPoint(const Vec3& point);

/// Calls `work` for the rows from `begin` up to `end`, and adds the row to the first Error.
void forEachRow(std::size_t begin, std::size_t end, const std::function<void(std::size_t)>& work);

struct Batch {
    std::size_t rows = 0;

    /// Enough for the library to share out among its threads, if rows are dear.
    std::size_t least_chunk = 1;

    /// Answers the rows from `begin` up to `end`.
    std::function<void(std::size_t begin, std::size_t end)> answer;

    /// Throws the Error of one row, if it has one. Without this, errors name no row.
    std::function<void(std::size_t row)> check_row = {};
};

/// Runs without the GIL, in chunks of a fraction of a second, and looks for Ctrl-C between them.
void run(const Batch& batch);

}  // namespace kouten::python
